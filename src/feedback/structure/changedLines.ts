/** Narrows an edit of several lines, such as a whole list, to the lines that it changes. */
import type { Wording } from "../../contract/edits";
import type { Token } from "../../documents/markup";
import { linesOf, type Line } from "../../documents/structure/lines";

/** Undefined for an edit of one line, which is narrowed to sentences instead. */
export function changedLines(
  before: readonly Token[],
  after: readonly Token[],
): Pick<Wording, "before" | "after" | "lead"> | undefined {
  const [old, fresh] = [before, after].map((tokens) =>
    linesOf(tokens).filter(({ text }) => text),
  ) as [Line[], Line[]];
  if (old.length < 2 || fresh.length < 2) return undefined;
  const isSame = (a?: Line, b?: Line): boolean => keyOf(a) === keyOf(b);
  const most = Math.min(old.length, fresh.length);
  let head = 0;
  while (head < most && isSame(old[head], fresh[head])) head++;
  if (head === old.length && head === fresh.length) return undefined;
  let tail = 0;
  while (head + tail < most && isSame(old.at(-1 - tail), fresh.at(-1 - tail))) tail++;
  // Lines that were only added or removed are placed by the one that they follow.
  if (head + tail === most) {
    if (head > 0) head--;
    else tail--;
  }
  const textOf = (lines: Line[]): string => lines.map(({ text }) => `${text}\n`).join("");
  const middle = (lines: Line[]): string =>
    textOf(lines.slice(head, lines.length - tail)).trimEnd();
  return { before: middle(old), after: middle(fresh), lead: textOf(old.slice(0, head)) };
}

function keyOf(line?: Line): string {
  return JSON.stringify({ ...line, parent: undefined });
}
