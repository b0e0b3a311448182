import * as vscode from "vscode";
import { messageOf } from "../common/errors";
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

/** The editor clears its field as it hands us the text, so we must not let go of it unsaved. */
export async function keeping(text: string, save: () => Promise<void>): Promise<void> {
  try {
    await save();
  } catch (error) {
    const detail = inertLabel(messageOf(error));
    const choice = await vscode.window.showErrorMessage(
      "What you typed was not saved. If you cancel, it is copied to the clipboard.",
      { modal: true, detail },
      "Try Again",
    );
    await (choice ? keeping(text, save) : vscode.env.clipboard.writeText(text));
  }
}
