/** Keeps the caret's place while the nodes under it are made again. */
import type { Caret } from "../../../src/contract/pageMessages";
import { select } from "./lines";
import { descendants } from "./nodes";
import { slotAround } from "./slot";

export function captureCaret(): Caret | null {
  const { focusNode, focusOffset = 0 } = getSelection() ?? {};
  const slot = focusNode && slotAround(focusNode);
  if (!slot) return null;
  const range = new Range();
  range.setStartAfter(slot.start);
  range.setEnd(focusNode, focusOffset);
  const before = range.toString();
  range.setEndBefore(slot.end);
  return { edit: slot.id, before, after: range.toString().length - before.length };
}

/** An undo changes the text ahead of the caret, so then the distance from the end is what holds. */
export function restoreCaret({ before, after }: Caret, nodes: readonly Node[]): void {
  const texts = [...descendants(nodes)].filter((node) => node instanceof Text);
  const whole = texts.map(({ data }) => data).join("");
  const same = (text: string): string => text.replace(/\s/g, " ");
  let offset = same(whole).startsWith(same(before))
    ? before.length
    : Math.max(0, whole.length - after);
  for (const node of texts) {
    if (offset <= node.length) return select({ node, offset });
    offset -= node.length;
  }
}
