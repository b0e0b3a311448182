/** The shape of a line of a file, read from its source map. */
import type { Span } from "../../contract/places";
import type { SourceDocument } from "../document";
import { treeOf, type Block } from "../matching/tree/blocks";
import { shownText } from "../shownLines";
import { stepOf, type Shape } from "./shape";

export function shapeAt(document: SourceDocument, line: Span): Shape {
  const leaf = treeOf(document).around(line);
  const item = leaf.lineage.find(({ tag }) => tag === "li");
  const isFirstIn = ({ start }: Block): boolean =>
    start >= line.start || shownText(document, { start, end: line.start }) === "";
  const begins = !isFirstIn(leaf) ? "line" : item && isFirstIn(item) ? "item" : "block";
  return { path: pathOf(leaf), begins };
}

export function pathOf({ lineage }: Block): string[] {
  return lineage.reverse().flatMap((block) => {
    const { tag, parent } = block;
    return stepOf(tag, parent?.tag === "tr" ? parent.children.indexOf(block) + 1 : undefined) ?? [];
  });
}
