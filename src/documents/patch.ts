import type { PagePatch } from "../contract/page/pageMessages";
import { commonEnds } from "./commonEnds";
import type { RenderedDocument, WebDocument } from "./document";
import { elementPatch } from "./elementPatch";
import { STAMP } from "./glyphs";

/** Anything shorter is quick to replace whole. */
const LONG_HTML = 50_000;
/** How far from a change the ends of its element are looked for, in an HTML file. */
const LONGEST_LINE = 20_000;

/** A script may have read the old text, and made anything of it. */
const MAY_RUN_SCRIPTS = /<(?:script|iframe|frame|object|embed)\b|[\s"'/]on[a-z]+\s*=|javascript:/i;

/** Undefined when an HTML page has to load again. */
export function webPatchBetween(shown: WebDocument, now: WebDocument): PagePatch | undefined {
  if (
    now.text.length < LONG_HTML ||
    [shown, now].some(({ text }) => MAY_RUN_SCRIPTS.test(text) || text.includes(STAMP))
  )
    return undefined;
  const { head, tail } = commonEnds(shown.text, now.text);
  const aroundChange = (document: WebDocument): string =>
    document.stampedIn({
      start: Math.max(0, head - LONGEST_LINE),
      end: document.text.length - Math.max(0, tail - LONGEST_LINE),
    });
  const changed = elementPatch(aroundChange(shown), aroundChange(now));
  if (changed?.added !== now.elements(0).length - shown.elements(0).length) return undefined;
  const patch = { from: shown.revision, revision: now.revision, blocks: [0] };
  return { ...patch, within: { ...changed, block: 0 } };
}

/** What a page that has `shown` on screen needs in order to show `now`. */
export function patchBetween(
  shown: RenderedDocument | undefined,
  now: RenderedDocument,
): PagePatch {
  const [before, after] = [shown ? blocksOf(shown) : [], blocksOf(now)];
  // Equal blocks are paired in order, the unchanged tail first, so that few have to move.
  let tail = 0;
  const shorter = Math.min(before.length, after.length);
  while (tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const unused = new Map<string, number[]>();
  for (let index = before.length - tail - 1; index >= 0; index--) {
    const html = before[index] ?? "";
    if (!unused.get(html)?.push(index)) unused.set(html, [index]);
  }
  const blocks = after.map((html, index) =>
    index >= after.length - tail
      ? index + before.length - after.length
      : (unused.get(html)?.pop() ?? html),
  );
  const patch = { from: shown?.revision, revision: now.revision, blocks };
  const fresh = blocks.findIndex((block) => typeof block === "string" && block.length >= LONG_HTML);
  const block = [...unused].find(
    ([html, left]) => html.length >= LONG_HTML && left.length > 0,
  )?.[1][0];
  if (fresh < 0 || block === undefined) return patch;
  const changed = elementPatch(before[block] ?? "", after[fresh] ?? "");
  if (!changed) return patch;
  return {
    ...patch,
    blocks: blocks.with(fresh, block),
    within: { ...changed, block, old: undefined },
  };
}

function blocksOf(document: RenderedDocument): string[] {
  return document.parts.map((_part, block) => document.html(block));
}
