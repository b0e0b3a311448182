/** Seeded rewrites like an agent's, with the truth about what became of each comment. */
import { placeComments, type Comment } from "./comments";
import type { Kind } from "./printer";
import { printHtml } from "./printHtml";
import { printMarkdown } from "./printMarkdown";
import { Random } from "./random";
import { rewrite } from "./rewrite";

export type { Comment };

export interface RewriteCase {
  /** The package whose README it came from. */
  name: string;
  before: string;
  after: string;
  /** What was done, for failure messages. */
  steps: string[];
  comments: Comment[];
}

/** The same seed gives the same case, as long as the same READMEs are installed. */
export function rewriteCase(seed: number, kind: Kind): RewriteCase {
  const random = new Random(seed);
  const { name, original, rewritten, lineage, steps } = rewrite(random, kind);
  const print = kind === "html" ? printHtml : printMarkdown;
  const before = print(original.blocks, original.style);
  const after = print(rewritten.blocks, rewritten.style);
  const comments = placeComments(random, lineage, before, after);
  return { name, before: before.text, after: after.text, steps, comments };
}
