/** Units as a tree of blocks, whose leaves are lines of text. */
import type { Span } from "../../../../contract/places";
import { isBlock, tagOf, type Unit } from "../../../markup";

/** The tag of the block that holds a footnote's text. It has no start tag among the units. */
export const FOOTNOTE = "footnote";

export interface Block {
  /** Empty for a line: the text and inline tags between two tags of blocks. */
  tag: string;
  /** A line's units. For any other block, its start tag. */
  units: Unit[];
  children: Block[];
  /** The block of the file that this one is, or was made from. */
  old?: SourceBlock;
  /** The HTML of a top-level block that no edit touches. It has no units and no children. */
  sealed?: string;
}

/** A block as the file has it. */
export interface SourceBlock extends Block {
  span: Span;
  children: SourceBlock[];
  parent?: SourceBlock;
  /** It is written as HTML, or is a line inside HTML. */
  isRaw: boolean;
}

export function blocksOf(units: readonly Unit[]): Block[] {
  const root: Block = { tag: "", units: [], children: [] };
  const open = [root];
  let line: Block | undefined;
  for (const unit of units) {
    const { children } = open.at(-1) ?? root;
    if (!isBlock(unit.token)) {
      if (!line) children.push((line = { tag: "", units: [], children: [] }));
      line.units.push(unit);
      continue;
    }
    line = undefined;
    if ("close" in unit.token) open.pop();
    else {
      const block = { tag: tagOf(unit.token) ?? "", units: [unit], children: [] };
      children.push(block);
      if ("open" in unit.token) open.push(block);
    }
  }
  return root.children;
}

/** The blocks inside a block, each ahead of its own children. */
export function descendantsOf<Each extends { children: Each[] }>(block: Each): Each[] {
  return block.children.flatMap((child) => [child, ...descendantsOf(child)]);
}

export function isLine({ tag }: Block): boolean {
  return tag === "";
}

export function isList(block?: Block): boolean {
  return block?.tag === "ul" || block?.tag === "ol";
}

export function attributesOf(unit?: Unit): Record<string, string> {
  return unit && "attributes" in unit.token ? unit.token.attributes : {};
}

/** Whether a unit begins the mark that shows how the HTML tag before it is written. */
export function showsTag(unit?: Unit): boolean {
  return /^(Attributes|Hidden)$/.test(attributesOf(unit)["data-label"] ?? "");
}

export function haveSameKeys(a: readonly Unit[], b: readonly Unit[]): boolean {
  return a.length === b.length && a.every(({ key }, at) => key === b[at]?.key);
}

/** Whether a block is still all that it was in the file. */
export function isUnchanged({ old, units, children }: Block): boolean {
  return (
    old !== undefined &&
    haveSameKeys(units, old.units) &&
    children.length === old.children.length &&
    children.every((child, at) => child.old === old.children[at] && isUnchanged(child))
  );
}

/** For each inline start or end tag of a line, the index of the other one. */
export function partnersIn(units: readonly Unit[]): Map<number, number> {
  const partners = new Map<number, number>();
  const open: number[] = [];
  for (const [at, { token }] of units.entries()) {
    if ("open" in token) open.push(at);
    const start = "close" in token ? open.pop() : undefined;
    if (start !== undefined) partners.set(start, at).set(at, start);
  }
  return partners;
}

/** The text of a code block, without its caption and its last line end. */
export function codeOf(block: Block): string {
  const units = descendantsOf(block).flatMap((each) => each.units);
  return units
    .slice(Math.max(0, codeStart(units)))
    .map(({ token, text }) => (tagOf(token) === "br" ? "\n" : text))
    .join("")
    .replace(/\n$/, "");
}

/** The first line of a box, such as `::: warning`, which the box's text may follow directly. */
export function isTitle({ units }: Block): boolean {
  return /^(alert-title|caption)$/.test(attributesOf(units[0]).class ?? "");
}

/** What a code block shows ahead of its code, such as a title. */
export function captionOf(block: Block): Unit[] {
  const units = block.children[0]?.units ?? [];
  return units.slice(0, Math.max(0, codeStart(units)));
}

/** A `<pre>` without code shows source as it is, such as a comment. */
export function holdsCode(block: Block): boolean {
  return block.tag === "pre" && codeStart(block.children[0]?.units ?? []) >= 0;
}

export function languageOf(block: Block): string {
  const units = block.children[0]?.units ?? [];
  return attributesOf(units[codeStart(units)])["data-language"] ?? "";
}

function codeStart(units: readonly Unit[]): number {
  return units.findIndex(({ token }) => tagOf(token) === "code");
}
