import * as vscode from "vscode";
import { messageOf } from "../common/errors";
import { inertLabel } from "./files";

/** Runs some work, and shows any error to the person as a notification. */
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

/**
 * Saves typed text. VS Code has already cleared its field, so on failure offer a retry, or copy the
 * text.
 */
export async function saveTypedText(text: string, save: () => Promise<void>): Promise<void> {
  try {
    await save();
  } catch (error) {
    const detail = inertLabel(messageOf(error));
    const choice = await vscode.window.showErrorMessage(
      "What you typed was not saved. If you cancel, it is copied to the clipboard.",
      { modal: true, detail },
      "Try Again",
    );
    await (choice ? saveTypedText(text, save) : vscode.env.clipboard.writeText(text));
  }
}
