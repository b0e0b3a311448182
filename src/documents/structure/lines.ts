/** Tokens as the lines that a reader sees, each with its place in lists and tables and its styles. */
import type { Span } from "../../contract/places";
import { canonicalTag, isBlock, type Token } from "../markup";
import { stepOf, type Shape } from "./shape";

const STYLE_TAGS = ["strong", "em", "code", "s", "a"] as const;
export type StyleTag = (typeof STYLE_TAGS)[number];

/** A stretch of a line in one style. It has no space at either end. */
export interface Styled extends Span {
  tag: StyleTag;
  /** Empty unless it is a link. */
  href: string;
}

/** An image, a rule or another element without words, at an offset of its line's text. */
export interface Embed {
  tag: string;
  attributes: Record<string, string>;
  at: number;
}

/** A paragraph, a cell, an item's own text or a whole code block. A line break also ends one. */
export interface Line extends Shape {
  text: string;
  styles: Styled[];
  embeds: Embed[];
  /** Set if it has a checkbox. */
  isTicked?: boolean;
  /** The first line of the item that holds its list. */
  parent?: Line;
}

interface Open {
  tag: string;
  step?: string;
  href: string;
  cells: number;
  firstLine?: Line;
}

/** Lines with nothing in them are left out. */
export function linesOf(tokens: readonly Token[]): Line[] {
  const lines: Line[] = [];
  const open: Open[] = [];
  let line: Line | undefined;
  let isAfterBreak = false;
  const current = (): Line => {
    if (!line) lines.push((line = startLine(open, isAfterBreak)));
    return line;
  };
  const endLine = (): void => {
    if (line) line.text = line.text.replace(/(?<![ \n])[ \n]+$/, "");
    line = undefined;
  };

  for (const token of tokens) {
    if (isBlock(token)) {
      endLine();
      isAfterBreak = false;
    }
    if ("text" in token) {
      if (line || token.text.trim()) addText(current(), token.text, open);
    } else if ("close" in token) open.pop();
    else if ("open" in token) {
      const [tag, row] = [canonicalTag(token.open), open.at(-1)];
      const step = stepOf(tag, row?.tag === "tr" ? ++row.cells : undefined);
      open.push({ tag, step, href: token.attributes.href ?? "", cells: 0 });
    } else if (token.atom === "br") {
      isAfterBreak ||= Boolean(line?.text);
      endLine();
    } else if (token.atom === "input" && token.attributes.type === "checkbox") {
      current().isTicked = "checked" in token.attributes;
    } else {
      const { embeds, text } = current();
      embeds.push({ tag: token.atom, attributes: token.attributes, at: text.length });
      if (isBlock(token)) endLine();
    }
  }
  endLine();
  return lines;
}

/** An image's width as it was set, such as "120 px". Empty if it has its natural size. */
export function widthOf({ attributes }: Embed): string {
  const styled = /(?:^|;)\s*width\s*:\s*([^;]+)/i.exec(attributes.style ?? "")?.[1];
  return (styled ?? attributes.width ?? "").trim().replace(/^([\d.]+)(?:px)?$/, "$1 px");
}

function startLine(open: readonly Open[], isAfterBreak: boolean): Line {
  const items = open.filter(({ tag }) => tag === "li");
  const item = items.at(-1);
  const line: Line = {
    path: open.flatMap(({ step }) => step ?? []),
    begins: isAfterBreak ? "line" : item && !item.firstLine ? "item" : "block",
    parent: items.at(-2)?.firstLine,
    text: "",
    styles: [],
    embeds: [],
  };
  for (const each of items) each.firstLine ??= line;
  return line;
}

function addText(line: Line, text: string, open: readonly Open[]): void {
  if (line.path.includes("pre")) {
    line.text += text;
    return;
  }
  const spaced = text.replace(/[ \t\n\r\f]+/g, " ");
  const added = line.text === "" || line.text.endsWith(" ") ? spaced.replace(/^ /, "") : spaced;
  const previousEnd = line.text.trimEnd().length;
  line.text += added;
  if (!added.trim()) return;
  const [start, end] = [line.text.length - added.trimStart().length, line.text.trimEnd().length];
  for (const tag of STYLE_TAGS) {
    const href = open.findLast((each) => each.tag === tag)?.href;
    if (href === undefined) continue;
    // Two bold words side by side look the same as one bold phrase.
    const last = line.styles.findLast((each) => each.tag === tag);
    if (last?.href === href && last.end === previousEnd) last.end = end;
    else line.styles.push({ tag, href, start, end });
  }
}
