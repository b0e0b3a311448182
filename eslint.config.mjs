import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";
import ts from "typescript-eslint";

/** Each folder, with the folders of `src` that it may import. */
const layers = {
  "src/contract": [],
  "src/documents": ["contract"],
  "src/feedback": ["contract", "documents"],
  "src/store": ["contract"],
  "src/protocols": ["contract", "documents", "feedback", "store"],
  "src/review": ["contract", "documents", "feedback", "store", "protocols"],
  "src/server": ["contract", "documents", "feedback", "store", "protocols", "review"],
  "src/setup": ["contract", "store", "review"],
  cli: ["contract", "documents", "feedback", "store", "protocols", "review", "server", "setup"],
  webview: ["contract", "documents", "feedback"],
};
const srcFolders = [
  "contract",
  "documents",
  "feedback",
  "store",
  "protocols",
  "review",
  "server",
  "setup",
  "editor",
];

const importDirections = Object.entries(layers).map(([folder, allowed]) => {
  const banned = [...srcFolders, "cli", "webview"].filter(
    (name) => !allowed.includes(name) && !folder.endsWith(name),
  );
  return {
    files: [`${folder}/**/*.ts`],
    rules: {
      "no-restricted-imports": [
        "error",
        {
          paths: [{ name: "vscode", message: "Only src/editor may import vscode." }],
          patterns: [
            {
              regex: `^(\\.\\./)+(src/)?(${banned.join("|")})/`,
              message: `${folder} may import only: ${allowed.join(", ") || "itself"}.`,
            },
          ],
        },
      ],
    },
  };
});

export default defineConfig(
  { ignores: ["dist", "test-results", "test/fixtures", "media"] },
  js.configs.recommended,
  {
    files: ["src/**/*.ts", "cli/**/*.ts", "webview/**/*.ts"],
    extends: [ts.configs.recommendedTypeChecked, ts.configs.strict],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
      "@typescript-eslint/switch-exhaustiveness-check": [
        "error",
        { considerDefaultExhaustiveForUnions: true },
      ],
    },
  },
  {
    files: ["test/**", "*.mjs", "*.ts"],
    extends: [ts.configs.recommended],
    languageOptions: { globals: { ...globals.node, ...globals.browser, ...globals.mocha } },
  },
  importDirections,
);
