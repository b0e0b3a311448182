/** Compares versions of a file by lines. A stretch is a run of changed lines. */
import { hunksBetween, type Hunk } from "../../documents/matching/sequences";
import { expectSlowWork } from "../../system/files/lockRenewal";

/** Lines by their 0-based numbers. `end` is the first one after them. */
export interface LineSpan {
  start: number;
  end: number;
}

/** Each keeps its line end. Latin-1 gives the same bytes back, whatever the real encoding is. */
function linesOf(content: Buffer): string[] {
  return content.toString("latin1").match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
}

export function stretchesBetween(old: Buffer, fresh: Buffer): Hunk[] {
  expectSlowWork();
  const keyed = (content: Buffer): { key: string }[] => linesOf(content).map((key) => ({ key }));
  return hunksBetween(keyed(old), keyed(fresh));
}

/** Where some lines are after these changes. Those that were replaced become their replacement. */
export function follow({ start, end }: LineSpan, changes: readonly Hunk[]): LineSpan {
  const first = changes.findLast((each) => each.start <= start);
  const last = changes.findLast((each) => each.start < end);
  return {
    start: !first ? start : start < first.end ? first.from : start - first.end + first.to,
    end: !last ? end : Math.max(end, last.end) - last.end + last.to,
  };
}

/** The stretches that changed these lines, or added some right beside them. */
export function stretchesAt({ start, end }: LineSpan, changes: readonly Hunk[]): Hunk[] {
  return changes.filter((each) =>
    each.start === each.end
      ? each.start >= start && each.start <= end
      : each.start < end && each.end > start,
  );
}

/**
 * `now` without one stretch of the change from `old` to `fresh`. Undefined if those lines have been
 * edited again since.
 */
export function without(
  stretch: Hunk,
  { old, fresh, now }: Record<"old" | "fresh" | "now", Buffer>,
): Buffer | undefined {
  const later = stretchesBetween(fresh, now);
  if (later.some(({ start, end }) => start < stretch.to && end > stretch.from)) return undefined;
  const before = later.findLast(({ end }) => end <= stretch.from);
  const shift = before ? before.to - before.end : 0;
  const lines = linesOf(now);
  const restored = linesOf(old).slice(stretch.start, stretch.end).join("");
  const after = lines.slice(stretch.to + shift).join("");
  // What was the last line may have no line end, and must not run into a line added since.
  if (after && /[^\r\n]/.test(restored.slice(-1))) return undefined;
  return Buffer.from(lines.slice(0, stretch.from + shift).join("") + restored + after, "latin1");
}
