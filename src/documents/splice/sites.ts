/**
 * Groups splices into sites. A splice is often a few characters, too little to find again once
 * someone else has changed the file. The whole blocks around it can be found.
 */
import type { Span } from "../../contract/places";
import type { EditSplice } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../document";
import { scanHtml } from "../formats/html/scan";
import { BLOCK_TAGS, isBlock } from "../markup";
import { treeOf } from "../matching/tree/blocks";
import { contains, hullOf, intersect, lengthOf, slice, trim } from "../spans";
import { fragmentTokens } from "./sourceTokens";
import { applySplices } from "./splice";

/** Some whole blocks of the base, and the `text` that one edit replaces them with. */
export interface Site extends EditSplice {
  kind: "insertion" | "removal" | "change";
  /** The source of those blocks in the base. */
  original: string;
}

interface Group {
  kind: Site["kind"];
  span: Span;
  splices: EditSplice[];
}

/** `splices` must be in order. */
export function sitesOf(base: SourceDocument, splices: readonly EditSplice[]): Site[] {
  let groups = joined(splices.map((splice) => ({ ...placeOf(base, splice), splices: [splice] })));
  for (;;) {
    const wider = groups.map((group, index) => widened(base, group, groups[index - 1]));
    if (wider.every((group, index) => group === groups[index])) break;
    groups = joined(wider);
  }
  return groups.map(({ kind, span, splices: own }) => ({
    ...(own[0] as EditSplice),
    ...span,
    kind,
    original: slice(base.text, span),
    text: spliced(base.text, span, own),
  }));
}

/** Where a block was and where it is now, if the sites of one edit are those of a move. */
export function asMove<Each extends Site>(
  own: readonly Each[],
): { left: Each; arrived: Each } | undefined {
  const left = own.find(({ kind }) => kind === "removal");
  const arrived = own.find(({ kind }) => kind === "insertion");
  return left && arrived && own.length === 2 ? { left, arrived } : undefined;
}

/** A span of a text, after applying the splices that lie in it. */
export function spliced(text: string, span: Span, splices: readonly EditSplice[]): string {
  return applySplices(
    slice(text, span),
    splices.map((each) => ({
      ...each,
      start: each.start - span.start,
      end: each.end - span.start,
    })),
  );
}

/** Only the fields that are stored. */
export function asSplice(splice: EditSplice): EditSplice {
  const { start, end, text, edit, group, beside, restyled, disputed } = splice;
  return { start, end, text, edit, group, beside, restyled, disputed };
}

/** Groups that overlap become one. */
function joined(groups: readonly Group[]): Group[] {
  const apart: Group[] = [];
  for (let group of groups) {
    for (let last = apart.at(-1); last && intersect(last.span, group.span); last = apart.at(-1)) {
      apart.pop();
      const span = hullOf([last.span, group.span]);
      group = { kind: "change", span, splices: [...last.splices, ...group.splices] };
    }
    apart.push(group);
  }
  return apart;
}

/** A site is parsed on its own, so one that changes what is around it takes that in too. */
function widened(base: SourceDocument, group: Group, previous?: Group): Group {
  const { span, splices } = group;
  const changesTags = splices.some((each) => (slice(base.text, each) + each.text).includes("<"));
  if (!changesTags || !reachesOut(base, span, spliced(base.text, span, splices))) return group;
  // The other half of a pair of tags may be in the edit's previous splice.
  const isContinued = previous?.splices.at(-1)?.edit === splices[0]?.edit;
  const reach = previous && isContinued ? hullOf([previous.span, span]) : span;
  const { lineage } = treeOf(base).around(reach);
  const outer = lineage.find((block) => block.parent && !contains(span, block));
  return outer ? { kind: "change", span: hullOf([outer, reach]), splices } : group;
}

/**
 * Whether new text ends a block that begins outside its span, as outdenting an item does, or turns
 * a block into words that run on from a line beside it.
 */
function reachesOut(base: SourceDocument, span: Span, text: string): boolean {
  const strays = strayEndTags(text);
  if (strays > 0 && strays > strayEndTags(slice(base.text, span))) return true;
  const block = treeOf(base).around(span);
  const isAmongLines = block.tag !== "" && block.parent?.children.some(({ tag }) => !tag);
  if (!isAmongLines || !contains(span, block)) return false;
  const tokens = fragmentTokens(text.trim());
  return tokens.length > 0 && !(isBlock(tokens[0]) && isBlock(tokens.at(-1)));
}

/** How many end tags of blocks have no start tag before them. */
function strayEndTags(html: string): number {
  const open = new Map<string, number>();
  let strays = 0;
  scanHtml(html, {
    startTag: ({ name }) => open.set(name, (open.get(name) ?? 0) + 1),
    endTag(name) {
      const count = open.get(name) ?? 0;
      if (count > 0) open.set(name, count - 1);
      else if (BLOCK_TAGS.has(name)) strays++;
    },
    text() {},
  });
  return strays;
}

function placeOf(base: SourceDocument, splice: EditSplice): Omit<Group, "splices"> {
  const { start, end, text } = splice;
  const content = trim(base.text, splice);
  const span = lengthOf(content) > 0 ? content : { start, end };
  const block = treeOf(base).around(span);
  if (text === "" && block.parent && block.parent.tag !== "pre" && contains(span, block))
    return { kind: "removal", span: { start, end } };
  if (start === end) {
    const isLine = block.children.length === 0 && block.parent !== undefined;
    const isInside = isLine && block.start < start && start < block.end;
    const tokens = fragmentTokens(text.trim());
    const hasContent = tokens.some((token) => "text" in token || "atom" in token);
    const isOutsideLines = !isLine && block.tag !== "pre" && text.trim().startsWith("<");
    if (!isInside && hasContent && (isBlock(tokens[0]) || isOutsideLines))
      return { kind: "insertion", span };
  }
  // A line of code cannot be recognised alone, so its site is the whole code block.
  const whole = block.lineage.find(({ tag }) => tag === "pre") ?? block;
  return { kind: "change", span: hullOf([whole, splice]) };
}
