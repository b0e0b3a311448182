/** Says in plain sentences what an edit changes besides its words. */
import { htmlOf, type Token } from "../../documents/markup";
import { linesOf } from "../../documents/structure/lines";
import { plural } from "../words";
import { align } from "./alignment";
import { blockSteps } from "./blockSteps";
import { inlineSteps } from "./inlineSteps";
import { asSentences } from "./steps";

const MAX_SENTENCES = 12;

/** Such as "Indent “Test” under “Build”". Empty if only words changed. */
export function describeStructure(before: readonly Token[], after: readonly Token[]): string[] {
  if (isTyping(before, after)) return [];
  const [old, fresh] = [linesOf(before), linesOf(after)];
  const alignment = align(old, fresh);
  const all = asSentences([...blockSteps(fresh, alignment), ...inlineSteps(old, fresh, alignment)]);
  if (all.length <= MAX_SENTENCES) return all;
  const shown = all.slice(0, MAX_SENTENCES - 1);
  return [...shown, `Make ${plural(all.length - shown.length, "more change")} of this kind`];
}

/** Nearly every key changes one text and no tag, and that is told without comparing words. */
function isTyping(before: readonly Token[], after: readonly Token[]): boolean {
  if (before.length !== after.length) return false;
  const changed = before.flatMap((was, index) => {
    const is = after[index] as Token;
    const areTexts = "text" in was && "text" in is;
    return (areTexts ? was.text === is.text : htmlOf(was) === htmlOf(is)) ? [] : areTexts;
  });
  return changed.length <= 1 && changed.every(Boolean);
}
