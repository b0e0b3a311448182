/** Follows the comments of generated rewrites, and judges each against what really happened. */
import { follow } from "../../src/documents/matching/following/follow";
import { Matching } from "../../src/documents/matching/matching";
import { parseDocument } from "./parse";
import { rewriteCase } from "./rewrites";

const holds = (block, { start, end }) => block.start <= start && end <= block.end;
const isSame = (a, b) => a.start === b.start && a.end === b.end;

/** A block's own span may have gained or lost a marker, such as the `> ` of a quote. */
function isThatBlock(block, span) {
  const shared = Math.min(block.end, span.end) - Math.max(block.start, span.start);
  return shared * 2 > Math.max(block.end - block.start, span.end - span.start);
}

function judge(comment, found) {
  if (!found) return comment.fate === "kept" ? "lost" : "detached";
  const { type, block, now, equally } = comment;
  const fits = (each) => (type === "element" ? isThatBlock : holds)(each, found.span);
  if (now ? isSame(now, found.span) : block && fits(block)) return "followed";
  // A selection that runs over the place where its paragraph was split has an end in each piece.
  const pieces = [block, ...equally].filter(Boolean);
  const isInPiece = (offset) => pieces.some(({ start, end }) => start <= offset && offset <= end);
  const spansSplit = !now && type === "selection" && Object.values(found.span).every(isInPiece);
  return equally.some(fits) || spansSplit ? "followed" : "wrong";
}

/** Goes through cases from a seed on, until it has judged `wanted` comments. */
export function followGenerated(firstSeed, wanted) {
  const tally = { comments: 0, kept: 0, keptFollowed: 0, reworded: 0, rewordedFollowed: 0 };
  const failures = { wrong: [], lost: [] };
  for (let seed = firstSeed; tally.comments < wanted; seed++) {
    const kind = seed % 2 ? "html" : "markdown";
    const { before, after, comments } = rewriteCase(seed, kind);
    const matching = new Matching(parseDocument(kind, before), parseDocument(kind, after));
    for (const comment of comments) {
      const { span, tag, quote, fate, block } = comment;
      const origin = { ...span, tag, revision: "0", precision: "exact" };
      const found = follow(origin, quote, matching.now, { matching });
      const verdict = judge(comment, found);
      tally.comments++;
      if (fate !== "deleted") tally[fate]++;
      if (fate !== "deleted" && verdict === "followed") tally[`${fate}Followed`]++;
      const shown = (text, part) => part && `${part.start}: ${text.slice(part.start, part.end)}`;
      failures[verdict]?.push({
        ...{ seed, fate, tag, was: shown(before, span) },
        ...{ truth: shown(after, comment.now ?? block), found: shown(after, found?.span) },
      });
    }
  }
  return { ...tally, ...failures };
}
