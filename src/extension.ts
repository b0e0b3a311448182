import type * as vscode from "vscode";
import { EditorHost } from "./editor/editorHost";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const host = new EditorHost(context);
  context.subscriptions.push(host);
  await host.start();
}
