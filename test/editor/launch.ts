/** Starts a real editor with the packaged extension. Either kind ends up as a Playwright page. */
import { mkdtempSync, readFileSync, symlinkSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { _electron } from "@playwright/test";
import { resolveCliPathFromVSCodeExecutablePath } from "@vscode/test-electron";
import spawn from "cross-spawn";
import { freePort } from "../support/devServer";
import { ensureEditor } from "../support/tools";

const SETTINGS = {
  "workbench.colorTheme": "Default Dark Modern",
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.tips.enabled": false,
  // A webview takes the focus back late, which would close the next palette.
  "workbench.quickOpen.closeOnFocusLost": false,
  "chat.disableAIFeatures": true,
  "window.menuStyle": "custom",
  "window.titleBarStyle": "custom",
  "editor.minimap.enabled": false,
  "editor.wordWrap": "on",
  "files.autoSave": "off",
  "terminal.integrated.gpuAcceleration": "off",
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
  "extensions.autoUpdate": false,
  "update.mode": "none",
  // It would forward the ports of the other tests too, and then cover the panel with a warning.
  "remote.autoForwardPorts": false,
  // It would download types from npm for each JavaScript file.
  "typescript.disableAutomaticTypeAcquisition": true,
};

/** The editor's own extensions that doc-review meets. The others slow each window's start. */
const NEIGHBOURS = [
  ...["theme-defaults", "theme-seti", "git", "git-base", "ipynb", "media-preview", "node_modules"],
  ...["markdown-basics", "markdown-language-features", "html", "css", "json", "javascript"],
  "typescript-basics",
];

/** What VS Code calls for a click on a row's button during a refresh, which no test can time. */
export const LOST_ROW = {
  key: "F6",
  command: "runCommands",
  args: { commands: [{ command: "docReview.end", args: [null, null] }] },
};

/**
 * `isolatePorts: false` leaves code-server to forward ports on the workbench's own origin,
 * `trusted: false` starts in Restricted Mode, and `builtIns` is "all", "neighbours" or "none".
 */
export async function launchEditor(project, browser, options = {}) {
  const { isolatePorts = true, trusted = true, builtIns = "neighbours" } = options;
  const editor = await ensureEditor();
  project.write("../user/User/settings.json", JSON.stringify(SETTINGS));
  project.write("../user/User/keybindings.json", JSON.stringify([LOST_ROW]));
  const folders = [
    "--user-data-dir",
    join(project.base, "user"),
    "--extensions-dir",
    join(project.base, "extensions"),
  ];
  const env = { ...project.env, EXTENSIONS_GALLERY: "{}" };
  const flags = [...folders, "--disable-telemetry"];
  if (trusted) flags.push("--disable-workspace-trust");
  if (builtIns === "none" || (builtIns === "neighbours" && editor.codeServer)) {
    const names = builtIns === "none" ? [] : NEIGHBOURS;
    flags.push("--builtin-extensions-dir", linkedExtensions(project, editor, names));
  }

  if (editor.desktop) {
    install(resolveCliPathFromVSCodeExecutablePath(editor.desktop), folders, env);
    const args = [
      ...flags,
      "--no-sandbox",
      "--skip-welcome",
      "--skip-release-notes",
      project.folder,
    ];
    const app = await _electron.launch({ executablePath: editor.desktop, args, env });
    const openWindow = async (path) => {
      const opened = app.waitForEvent("window");
      spawn(editor.desktop, [...flags, "--no-sandbox", "--new-window", ...(path ? [path] : [])], {
        env,
      });
      return opened;
    };
    return { window: await app.firstWindow(), openWindow, close: () => app.close() };
  }

  const codeServer = join(editor.codeServer, "code-server");
  env.PATH = editor.codeServer + delimiter + env.PATH;
  env.XDG_CONFIG_HOME = env.XDG_DATA_HOME = join(project.base, "xdg");
  install(codeServer, folders, env);
  const port = await freePort();
  flags.push("--auth", "none", "--bind-addr", `127.0.0.1:${port}`, "--disable-update-check");
  if (isolatePorts) flags.push("--proxy-domain", `{{port}}.localhost:${port}`);
  const server = spawn(codeServer, flags, {
    env,
    detached: true,
    stdio: ["ignore", "pipe", "ignore"],
  });
  await new Promise((ready, fail) => {
    server.stdout.on("data", (text) => String(text).includes("HTTP server listening") && ready());
    server.on("exit", (code) => fail(new Error(`code-server exited with ${code}`)));
  });
  const context = await browser.newContext({
    viewport: { width: 1400, height: 860 },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  if (process.env.LAG) await context.addInitScript(delayMessages, Number(process.env.LAG));
  const openWindow = async (path) => {
    const kind = path?.endsWith(".code-workspace") ? "workspace" : "folder";
    const window = await context.newPage();
    const query = new URLSearchParams(path ? { [kind]: path } : { ew: "true" });
    await window.goto(`http://localhost:${port}/?${query}`);
    return window;
  };
  const window = await openWindow(project.folder);
  const close = async () => {
    await context.close();
    // The whole group that was started above: extension hosts outlive their page.
    process.kill(-server.pid, "SIGKILL");
  };
  return { window, openWindow, close };
}

/** Runs in the window. A slow line to the server shows the steps that a test forgot to wait for. */
function delayMessages(milliseconds) {
  if (window !== top) return;
  const { send } = WebSocket.prototype;
  const waiting = [];
  WebSocket.prototype.send = function (data) {
    waiting.push(send.bind(this, data.slice(0)));
    setTimeout(() => waiting.shift()?.(), milliseconds);
  };
  // A real line still delivers the goodbye of a window that reloads.
  addEventListener("beforeunload", () => {
    for (const deliver of waiting.splice(0)) deliver();
    WebSocket.prototype.send = send;
  });
}

function linkedExtensions(project, { codeServer }, names) {
  const folder = mkdtempSync(join(project.base, "built-in-"));
  for (const name of names)
    symlinkSync(
      join(codeServer, "../share/code-server/lib/vscode/extensions", name),
      join(folder, name),
    );
  return folder;
}

function install(cli, folders, env) {
  const { name, version } = JSON.parse(readFileSync("package.json", "utf8"));
  const result = spawn.sync(
    cli,
    [...folders, "--install-extension", resolve(`${name}-${version}.vsix`)],
    { env },
  );
  if (result.status !== 0)
    throw new Error(`The VSIX did not install. ${result.stdout}${result.stderr}`);
}
