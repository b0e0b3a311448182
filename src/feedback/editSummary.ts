/** An edit in plain words, for the editor, the round summary and the CLI. */
import type { Edit, Wording } from "../contract/edits";
import { glyphsOf } from "../documents/glyphs";
import { wordChanges } from "../documents/matching/wordChanges";
import { withUnseenShown } from "../documents/unseen";
import { quoted } from "./structure/steps";
import { wordingOf } from "./wording";

interface Described extends Omit<Wording, "lead"> {
  neighbours?: { follows: string; precedes: string };
}

/** An edit in one line. */
export function summaryOf(edit: Edit): string {
  return summaryOfWording({ ...wordingOf(edit), neighbours: edit.to ?? undefined });
}

export function summaryOfWording(edit: Described): string {
  const steps = stepsOf(edit);
  const isToldBySteps = edit.kind === "moved" || (steps.length > 0 && !changesWords(edit));
  return [...(isToldBySteps ? [] : [changeOfWords(edit)]), ...steps].join("; ");
}

/** All that an edit does besides changing words, with where a moved block goes. */
export function stepsOf({ kind, after, structure = [], neighbours }: Described): string[] {
  if (kind !== "moved") return structure;
  const { follows, precedes } = neighbours ?? {};
  const place = follows ? ` after ${quoted(follows)}` : precedes && ` before ${quoted(precedes)}`;
  return [`Move ${after ? quoted(after) : "the block"}${place ?? ""}`, ...structure];
}

/** A split or a join changes only white space, and a move only the order. Their steps say it better. */
export function changesWords({ before, after }: Pick<Wording, "before" | "after">): boolean {
  const sorted = (text: string): string => text.split("\n").sort().join("\n");
  return glyphsOf(before) !== glyphsOf(after) && sorted(before) !== sorted(after);
}

function changeOfWords({ kind, before, after }: Described): string {
  const what = (text: string): string =>
    text ? `“${withUnseenShown(text).trim()}”` : "an element";
  if (kind === "deleted") return `Delete ${what(before)}`;
  if (kind === "inserted") return `Insert ${what(after)}`;
  const changes = wordChanges(before, after);
  const [removed, added] = (["removed", "added"] as const).map((wanted) =>
    changes
      .filter((change) => change.kind === wanted && change.text.trim())
      .map(({ text }) => what(text))
      .join(", "),
  );
  if (removed && added) return `Change ${removed} to ${added}`;
  return removed ? `Delete ${removed}` : added ? `Add ${added}` : `Reformat ${what(after)}`;
}
