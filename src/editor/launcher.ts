import { readFile } from "node:fs/promises";
import { delimiter, join } from "node:path";
import type * as vscode from "vscode";
import { writeDurably } from "../store/durable";
import { reviewHome } from "../store/home";

/**
 * Puts `doc-review` on the terminal's PATH. The launcher runs the CLI with the editor's own
 * runtime, so Node need not be installed, and its path stays the same when the extension updates.
 */
export async function installLauncher(context: vscode.ExtensionContext): Promise<void> {
  const folder = join(reviewHome(), "bin");
  const cli = context.asAbsolutePath(join("dist", "cli", "main.js"));
  const terminals = context.environmentVariableCollection;
  terminals.description = "Adds the doc-review command.";
  // Shell start-up files can reorder PATH, so it is set again once they have run.
  terminals.prepend("PATH", folder + delimiter, {
    applyAtProcessCreation: true,
    applyAtShellIntegration: true,
  });

  const forSh = (path: string): string => `'${path.replaceAll("'", String.raw`'\''`)}'`;
  const forCmd = (path: string): string => `"${path.replaceAll("%", "%%")}"`;
  await writeIfChanged(
    join(folder, "doc-review"),
    `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${forSh(process.execPath)} ${forSh(cli)} "$@"\n`,
  );
  if (process.platform !== "win32") return;
  await writeIfChanged(
    join(folder, "doc-review.cmd"),
    "@echo off\r\nsetlocal\r\nchcp 65001 >nul\r\nset ELECTRON_RUN_AS_NODE=1\r\n" +
      `${forCmd(process.execPath)} ${forCmd(cli)} %*\r\n`,
  );
}

async function writeIfChanged(file: string, script: string): Promise<void> {
  const existing = await readFile(file, "utf8").catch(() => undefined);
  if (existing !== script) await writeDurably(file, script, 0o700);
}
