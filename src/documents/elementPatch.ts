/** Finds the few lines, such as paragraphs, cells or rows, in which two long pieces of stamped HTML differ. */
import type { ElementPatch } from "../contract/page/pageMessages";
import { commonEnds } from "./commonEnds";
import { STAMP, STAMPS_IN_HTML } from "./glyphs";
import { tagSet, VOID_TAGS } from "./markup";

const LINE_TAGS = tagSet("p li dt dd h1 h2 h3 h4 h5 h6 figcaption caption th td tr pre");
/** While these are balanced, they cannot change how anything around their line is parsed. */
const INLINE_TAGS = tagSet(
  "a abbr b br cite code del em i img ins kbd mark q s small span strong sub sup time u",
);
const TAG = /<(\/?)([a-z][a-z\d]*)(?:\s+[\w:-]+(?:=(?:"[^"]*"|'[^']*'))?)*\s*\/?>/y;
const SPACE = /[ \t\r\n]*/y;
const UNNUMBERED = ` ${STAMP}=""`;

/** How many start tags before the change are tried, and how many lines may follow. */
const MAX_TRIES = 200;
const MAX_LINES = 50;

export function elementPatch(
  shown: string,
  wanted: string,
): Omit<ElementPatch, "block"> | undefined {
  // A new element changes the number of each one after it.
  const [old, fresh] = [
    shown.replace(STAMPS_IN_HTML, UNNUMBERED),
    wanted.replace(STAMPS_IN_HTML, UNNUMBERED),
  ];
  const { head, tail } = commonEnds(old, fresh);
  for (let tries = 0, at = head; tries < MAX_TRIES; tries++) {
    at = old.lastIndexOf(UNNUMBERED, at - 1);
    if (at <= 0) break;
    if (at + UNNUMBERED.length > head) continue;
    const start = old.lastIndexOf("<", at);
    const freshEnds = endsOfLines(fresh, start);
    const growth = fresh.length - old.length;
    const end = endsOfLines(old, start).find(
      (each) => each >= old.length - tail && freshEnds.includes(each + growth),
    );
    if (end === undefined) continue;
    const [first] = shown.matchAll(STAMPS_IN_HTML);
    const element = Number(first?.[1]) + stampsIn(old.slice(0, start));
    const [before, after] = [old.slice(start, end), fresh.slice(start, end + growth)];
    const numbered = (html: string, stamp = element): string =>
      html.replaceAll(UNNUMBERED, () => ` ${STAMP}="${stamp++}"`);
    const lines = endsOfLines(before, 0).length;
    const added = stampsIn(after) - stampsIn(before);
    return { element, lines, added, old: numbered(before), html: numbered(after) };
  }
  return undefined;
}

function stampsIn(html: string): number {
  let count = 0;
  for (let at = html.indexOf(UNNUMBERED); at >= 0; at = html.indexOf(UNNUMBERED, at + 1)) count++;
  return count;
}

/** The end of the line at an offset, and of each one with the same tag that follows it. */
function endsOfLines(html: string, start: number): number[] {
  const opening = html.slice(start, html.indexOf(UNNUMBERED, start) + UNNUMBERED.length);
  const ends: number[] = [];
  for (
    let at = start;
    ends.length < MAX_LINES && html.startsWith(opening, at);
    at = SPACE.lastIndex
  ) {
    const end = endOfLine(html, at);
    if (end === undefined) break;
    ends.push((SPACE.lastIndex = end));
    SPACE.test(html);
  }
  return ends;
}

/** The end of the element at an offset, if it is a line or a row with only balanced inline tags. */
function endOfLine(html: string, start: number): number | undefined {
  const open: string[] = [];
  for (let at = start; at >= 0; at = html.indexOf("<", TAG.lastIndex)) {
    TAG.lastIndex = at;
    const [, closes, name = ""] = TAG.exec(html) ?? [];
    if (closes ? open.pop() !== name : !mayOpen(name, open)) return undefined;
    if (!closes && !VOID_TAGS.has(name)) open.push(name);
    if (open.length === 0) return TAG.lastIndex;
  }
  return undefined;
}

function mayOpen(name: string, open: readonly string[]): boolean {
  if (open.length === 0) return LINE_TAGS.has(name);
  if (open.at(-1) === "tr") return name === "td" || name === "th";
  return INLINE_TAGS.has(name) && !(name === "a" && open.includes("a"));
}
