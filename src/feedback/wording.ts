/** An edit in words: what the drawer shows and what the agent reads. */
import type { Edit, Wording } from "../contract/edits";
import { htmlOf, isBlock, tagOf, textOf, unitsOf, type Token } from "../documents/markup";
import { splitSentences } from "../documents/sentences";
import { codeOf } from "./codeEdits";
import { changedLines } from "./structure/changedLines";
import { describeStructure } from "./structure/describeStructure";

export function wordingOf(edit: Edit): Wording {
  if (edit.exact)
    return { kind: "edited", before: codeOf(edit.before), after: codeOf(edit.after), lead: "" };
  const [before, after] = [textOf(edit.before), textOf(edit.after)];
  const steps = describeStructure(edit.before, edit.after);
  const whole = { before, after, lead: "", structure: steps.length > 0 ? steps : undefined };
  const html = (): Wording["html"] => ({ before: asHtml(edit.before), after: asHtml(edit.after) });
  if (edit.after.length === 0)
    return { kind: "deleted", ...whole, html: before ? undefined : html() };
  if (edit.from === null) {
    const isPlain = edit.after.every((token) => ["p", undefined].includes(tagOf(token)));
    if (isPlain) return { kind: "inserted", ...whole, structure: undefined };
    return { kind: "inserted", ...whole, html: html() };
  }
  const [old, fresh] = [edit.before, edit.after].map(formatting) as [string[], string[]];
  // With the same words, formatting can still have changed by covering more or fewer of them.
  const reformatted =
    before === after ? asHtml(edit.before) !== asHtml(edit.after) : old.join() !== fresh.join();
  const markup = reformatted || !after || whole.structure ? html() : undefined;
  if (edit.to) return { kind: "moved", ...whole, html: markup };
  const narrowed =
    (whole.structure && changedLines(edit.before, edit.after)) ??
    (before === after ? whole : changedSentences(before, after));
  return { kind: "edited", ...whole, ...narrowed, html: markup };
}

/** The tags, where a block that was only split counts once. */
function formatting(tokens: readonly Token[]): string[] {
  const keys = unitsOf(tokens).filter(({ text, token }) => !text && !("close" in token));
  return keys
    .filter(
      ({ key, token }, index) =>
        !isBlock(token) || !keys.slice(0, index).some((unit) => unit.key === key),
    )
    .map(({ key }) => key);
}

function asHtml(tokens: readonly Token[]): string {
  return unitsOf(tokens)
    .map(({ key, text, token }) => htmlOf(text ? { text: key } : token))
    .join("");
}

function changedSentences(
  before: string,
  after: string,
): Pick<Wording, "before" | "after" | "lead"> {
  const [old, fresh] = [splitSentences(before), splitSentences(after)];
  // One sentence always stays on each side, so that a sentence that was added has a place.
  const most = Math.min(old.length, fresh.length) - 1;
  const same = (a = "", b = ""): boolean => a.replace(/ +$/, "") === b.replace(/ +$/, "");
  let head = 0;
  while (head < most && same(old[head], fresh[head])) head++;
  let tail = 0;
  while (head + tail < most && same(old.at(-1 - tail), fresh.at(-1 - tail))) tail++;
  // A split or a join shows only with the sentence on its far side.
  const endsLine = (sentences: string[]): boolean =>
    sentences.at(-1 - tail)?.endsWith("\n") ?? false;
  if (tail > 0 && endsLine(old) !== endsLine(fresh)) tail--;
  const middle = (sentences: string[]): string =>
    sentences
      .slice(head, sentences.length - tail)
      .join("")
      .trimEnd();
  return { before: middle(old), after: middle(fresh), lead: old.slice(0, head).join("") };
}
