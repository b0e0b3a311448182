/** What the cards of comments and edits have in common. */
import type { Subject } from "../../src/contract/places";
import { button, element } from "./dom";

export interface ItemActions {
  showOnPage(id: string): void;
  /** Absent where there is no editor to show a source in. */
  revealSource?: (id: string) => void;
}

export function cardHeader(
  item: { id: string; line: number | null },
  subject: Subject | undefined,
  actions: ItemActions,
  ...buttons: (HTMLElement | false)[]
): HTMLElement {
  const { cell, section = "" } = subject ?? {};
  const place = cell ? `${cell.row} · ${cell.column}` : section.split(" > ").at(-1);
  const label = element("span", { class: "hint", title: section }, place);
  return element("div", { class: "row" }, sourceLink(item, actions), label, ...buttons);
}

function sourceLink(
  { id, line }: { id: string; line: number | null },
  { revealSource }: ItemActions,
): HTMLElement | null {
  if (line === null) return null;
  if (!revealSource) return element("span", { class: "line" }, `Line ${line}`);
  const link = button("link line", () => revealSource(id), `Line ${line}`);
  link.title = "Go to the source";
  return link;
}

export function tag(text: string, title = "", kind: "" | "warning" = ""): HTMLElement {
  return element("span", { class: `tag ${kind}`, title }, text);
}
