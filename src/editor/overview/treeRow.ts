import * as vscode from "vscode";
import { command } from "../commands";
import { inertLabel } from "../files";

const LABEL_LENGTH = 200;

export interface Row extends vscode.TreeItem {
  id: string;
  children?: Row[];
}

export function treeRow(id: string, text: string, icon: string, more: Partial<Row> = {}): Row {
  const { Expanded, None } = vscode.TreeItemCollapsibleState;
  return {
    id,
    label: inertLabel(text.replace(/\s+/g, " ").slice(0, LABEL_LENGTH)),
    tooltip: text,
    iconPath: new vscode.ThemeIcon(icon),
    collapsibleState: more.children ? Expanded : None,
    ...more,
  };
}

/**
 * A command that is also a button on a row. While VS Code fetches new rows, it gives a click on an
 * old one two arguments as usual, but no row. The command must not then act on another review.
 */
export function rowCommand<Given extends Row | undefined>(
  id: string,
  run: (row: Given) => unknown,
): vscode.Disposable {
  return command(id, (row: Given, ...selection: unknown[]) => {
    if (!row && selection.length > 0)
      throw new Error("The list changed as you clicked, so nothing was done. Please click again.");
    return run(row);
  });
}
