import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";
import { randomId } from "../../common/ids";
import { revisionOf } from "../../documents/document";
import { writeDurably } from "../../system/files/durable";
import { reviewHome } from "../../system/store/home";

/**
 * Copies an untitled document to a file and returns its path, because an agent needs a file to work
 * on.
 */
export async function copyToFile(document: vscode.TextDocument): Promise<string> {
  const text = document.getText();
  const named = (tag: string): string =>
    join(
      reviewHome(),
      "untitled",
      `untitled-${tag}.${document.languageId === "html" ? "html" : "md"}`,
    );
  const same = named(revisionOf(text).slice(0, 6));
  if (existsSync(same) && readFileSync(same, "utf8") === text) return same;
  // If an earlier copy of this text has been changed since, leave it alone and use a new name.
  const file = existsSync(same) ? named(randomId("u").slice(2)) : same;
  await writeDurably(file, text);
  void vscode.window.showInformationMessage(
    "The buffer was copied to a file, which is what you and the agent now work on.",
  );
  return file;
}
