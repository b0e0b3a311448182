import * as vscode from "vscode";
import { messageOf } from "../contract/errors";
import { inertLabel } from "./files";

/** Shows a failure to the person, who is the only one to ask for anything in the editor. */
export async function reporting(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    void vscode.window.showErrorMessage(inertLabel(messageOf(error)));
  }
}

export function command<Args extends unknown[]>(
  id: string,
  run: (...args: Args) => unknown,
): vscode.Disposable {
  return vscode.commands.registerCommand(id, (...args: Args) => reporting(() => run(...args)));
}
