/**
 * Groups splices into sites. A splice is often a few characters, too little to find again once
 * someone else has changed the file. The whole blocks around it can be found.
 */
import type { Span } from "../../contract/places";
import type { EditSplice } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../document";
import { isBlock } from "../markup";
import { treeOf } from "../matching/tree/blocks";
import { contains, lengthOf, slice, trim, hullOf } from "../spans";
import { fragmentTokens } from "./sourceTokens";
import { applySplices } from "./splice";

/** Some whole blocks of the base, and the `text` that one edit replaces them with. */
export interface Site extends EditSplice {
  kind: "insertion" | "removal" | "change";
  /** The source of those blocks in the base. */
  original: string;
}

/** `splices` must be in order. */
export function sitesOf(base: SourceDocument, splices: readonly EditSplice[]): Site[] {
  const groups: { kind: Site["kind"]; span: Span; splices: EditSplice[] }[] = [];
  for (const splice of splices) {
    const group = { ...placeOf(base, splice), splices: [splice] };
    for (let last = groups.at(-1); last && belongTogether(last, group); last = groups.at(-1)) {
      groups.pop();
      group.kind = "change";
      group.span = hullOf([last.span, group.span]);
      group.splices.unshift(...last.splices);
    }
    groups.push(group);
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

function belongTogether(a: { span: Span }, b: { span: Span }): boolean {
  return a.span.start < b.span.end && b.span.start < a.span.end;
}

function placeOf(base: SourceDocument, splice: EditSplice): { kind: Site["kind"]; span: Span } {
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
