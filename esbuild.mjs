import { build } from "esbuild";
import { chmod, rm } from "node:fs/promises";
import { basename } from "node:path";

const shared = {
  bundle: true,
  minify: true,
  logLevel: "warning",
  legalComments: "linked",
};

const node = {
  ...shared,
  platform: "node",
  format: "cjs",
  target: "node20",
  external: ["vscode"],
  // Its CommonJS build hides its imports from a bundler.
  alias: { "jsonc-parser": "jsonc-parser/lib/esm/main.js" },
  // Some packages ask for their own location, which CommonJS spells differently.
  define: { "import.meta.url": "importMetaUrl" },
  banner: { js: 'const importMetaUrl=require("node:url").pathToFileURL(__filename).href;' },
  supported: { "dynamic-import": false },
};

/** An `import()` of one of these gets a bundle of its own, which is read only when it is used. */
const ON_DEMAND = /\/(commands\/.+|answerHook|offline|startBrowserHost|storedStatus|editorHost)$/;

const loadOnDemand = {
  name: "load-on-demand",
  setup(bundler) {
    bundler.onResolve({ filter: ON_DEMAND }, ({ path, kind }) =>
      kind === "dynamic-import" ? { path: `./${basename(path)}.js`, external: true } : undefined,
    );
  },
};

const browser = { ...shared, format: "iife", target: "es2022", outdir: "dist" };

/** Every browser that runs the page reads WOFF2, so KaTeX's other two formats are left out. */
const oneFontFormat = {
  name: "one-font-format",
  setup(bundler) {
    bundler.onResolve({ filter: /KaTeX_.*\.(ttf|woff)$/ }, ({ path }) => ({
      path,
      external: true,
    }));
  },
};

await rm("dist", { recursive: true, force: true });
await Promise.all([
  build({
    ...node,
    entryPoints: {
      extension: "src/extension.ts",
      editorHost: "src/editor/editorHost.ts",
      ledgerWorker: "src/reviews/findings/ledgerWorker.ts",
    },
    outdir: "dist",
    plugins: [loadOnDemand],
  }),
  build({
    ...node,
    entryPoints: [
      "cli/main.ts",
      "cli/hosts/browserHost.ts",
      "cli/hosts/startBrowserHost.ts",
      "cli/hooks/answerHook.ts",
      "cli/hooks/opener.ts",
      "cli/run/copyWorker.ts",
      "cli/api/offline.ts",
      "cli/api/storedStatus.ts",
      "cli/commands/*.ts",
    ],
    entryNames: "[name]",
    outdir: "dist/cli",
    plugins: [loadOnDemand],
  }),
  build({
    ...browser,
    entryPoints: {
      "panel/start": "webview/panel/start.ts",
      "panel/panel": "webview/panel/main.ts",
    },
    loader: { ".svg": "text" },
  }),
  build({
    ...browser,
    entryPoints: {
      "page/page": "webview/page/main.ts",
      "page/source": "webview/source/main.ts",
      "page/deadEnd": "webview/deadEnd/main.ts",
      "page/markdown": "webview/page/rendered/markdown.css",
      "page/code": "webview/page/rendered/extras/code.ts",
      "page/maths": "webview/page/rendered/extras/maths.ts",
      "page/diagram": "webview/page/rendered/extras/diagram.ts",
    },
    loader: { ".woff2": "file" },
    assetNames: "page/fonts/[name]",
    plugins: [oneFontFormat],
  }),
]);
await chmod("dist/cli/main.js", 0o755);
