import type { PagePatch } from "../contract/page/pageMessages";
import type { RenderedDocument } from "./document";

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
  return { from: shown?.revision, revision: now.revision, blocks };
}

function blocksOf(document: RenderedDocument): string[] {
  return document.parts.map((_part, block) => document.html(block));
}
