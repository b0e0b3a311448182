/** Splits an edit of one block into the changes in it that do not depend on each other. */
import { isBlock, textOf, tokensOf, type Unit } from "../../../markup";
import { hunksBetween, type Hunk } from "../../../matching/sequences";

export class EditParts {
  /** Each is the changes of one sentence, or of one inline element. */
  readonly parts: Hunk[][] = [];

  constructor(
    private readonly before: readonly Unit[],
    private readonly after: readonly Unit[],
  ) {
    const hunks = hunksBetween(before, after);
    // Text that goes from one block to another is a deletion and an insertion, which belong together.
    if (hunks.some((hunk) => this.unitsIn(hunk).some(({ token }) => isBlock(token)))) return;
    for (const hunk of hunks) {
      const part = this.parts.at(-1);
      if (part && !this.endsBefore(part, hunk)) part.push(hunk);
      else this.parts.push([hunk]);
    }
  }

  /** The block with only some of the parts made. */
  with(parts: readonly Hunk[][]): Unit[] {
    let copied = 0;
    const made = parts
      .flat()
      .flatMap(({ start, end, from, to }) => [
        ...this.before.slice(copied, start),
        ...((copied = end), this.after.slice(from, to)),
      ]);
    return [...made, ...this.before.slice(copied)];
  }

  /** The person's text at a part, to name it by. */
  wordsOf(part: readonly Hunk[]): string {
    const [first, last] = [part[0], part.at(-1)] as [Hunk, Hunk];
    return textOf(tokensOf(this.after.slice(Math.max(0, first.from - 4), last.to + 4))).trim();
  }

  private unitsIn({ start, end, from, to }: Hunk): Unit[] {
    return [...this.before.slice(start, end), ...this.after.slice(from, to)];
  }

  private endsBefore(part: readonly Hunk[], next: Hunk): boolean {
    const depth = (units: readonly Unit[]): number =>
      units.reduce((sum, { token }) => sum + Number("open" in token) - Number("close" in token), 0);
    const isBalanced =
      depth(part.flatMap(({ from, to }) => this.after.slice(from, to))) ===
      depth(part.flatMap(({ start, end }) => this.before.slice(start, end)));
    const between = this.before.slice(part.at(-1)?.end, next.start);
    const isWords = (hunk: Hunk): boolean => this.unitsIn(hunk).some(({ text }) => text);
    const endsSentence =
      between.some(({ token }) => isBlock(token)) ||
      /[.!?]\s|[。！？]/.test(between.map(({ text }) => text).join(""));
    return isBalanced && (endsSentence || !part.some(isWords) || !isWords(next));
  }
}
