/** What the cards of comments and edits have in common. */
import type { Subject } from "../../src/contract/places";
import { button, element } from "./dom";

interface Placed {
  id: string;
  line: number | null;
  sourceName?: string;
}

export interface ItemActions {
  showOnPage(id: string): void;
  /** Absent where there is no editor to show a source in. */
  revealSource?: (id: string) => void;
}

export function cardHeader(
  item: Placed,
  subject: Subject | undefined,
  actions: ItemActions,
  ...buttons: (HTMLElement | false)[]
): HTMLElement {
  const { cell, section = "" } = subject ?? {};
  const place = cell ? `${cell.row} · ${cell.column}` : section.split(" > ").at(-1);
  const label = element("span", { class: "hint", title: section }, place);
  return element("div", { class: "row" }, sourceLink(item, actions), label, ...buttons);
}

export function sourceLink(
  { id, line, sourceName }: Placed,
  { revealSource }: ItemActions,
): HTMLElement | null {
  if (line === null) return null;
  const label = sourceName ? `${sourceName}:${line}` : `Line ${line}`;
  if (!revealSource) return element("span", { class: "line" }, label);
  const link = button("link line", () => revealSource(id), label);
  link.title = "Go to the source";
  return link;
}

export function tag(text: string, title = "", kind: "" | "warning" | "good" = ""): HTMLElement {
  return element("span", { class: `tag ${kind}`, title }, text);
}
