import type * as vscode from "vscode";
import { Standby } from "./editor/standby";

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const standby = new Standby(context);
  context.subscriptions.push(standby);
  await standby.start();
}
