import type { Span } from "../../contract/places";
import { firstIndex } from "../spans";
import type { Token } from "./matchTokens";

/** How far above a repeated line to look for one that tells it from its twins. */
const MAX_LINES_BACK = 30;

/** Finds lines that are unchanged wherever they moved, which a diff, keeping order, cannot. */
export class SameLines {
  private readonly oldIndex: Map<string, number>;
  private readonly newIndex: Map<string, number>;

  constructor(
    private readonly old: readonly Token[],
    private readonly fresh: readonly Token[],
  ) {
    this.oldIndex = indexOfUnique(old);
    this.newIndex = indexOfUnique(fresh);
  }

  /** The span's lines must be unchanged, back to one that occurs once in each text. */
  find(span: Span): Span | undefined {
    const { old, fresh } = this;
    const first = firstIndex(old, (line) => line.start > span.start) - 1;
    const last = firstIndex(old, (line) => line.start >= span.end) - 1;
    let landmark = first;
    while (
      landmark > first - MAX_LINES_BACK &&
      this.oldIndex.get(old[landmark]?.text ?? "") === REPEATED
    )
      landmark--;
    const text = old[landmark]?.text ?? "";
    const moved = this.newIndex.get(text) ?? REPEATED;
    if (moved === REPEATED || this.oldIndex.get(text) !== landmark) return undefined;

    const shift = moved - landmark;
    for (let line = landmark; line <= last; line++) {
      if (old[line]?.text !== fresh[line + shift]?.text) return undefined;
    }
    const offsetOf = (line: number): number =>
      (fresh[line + shift]?.start ?? 0) - (old[line]?.start ?? 0);
    return { start: span.start + offsetOf(first), end: span.end + offsetOf(last) };
  }
}

const REPEATED = -1;

function indexOfUnique(lines: readonly Token[]): Map<string, number> {
  const index = new Map<string, number>();
  for (const [at, { text }] of lines.entries()) index.set(text, index.has(text) ? REPEATED : at);
  return index;
}
