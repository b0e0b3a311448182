import * as vscode from "vscode";
import { inertLabel } from "../files";

const LABEL_LENGTH = 200;

export interface Row extends vscode.TreeItem {
  id: string;
  children?: () => Row[];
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
