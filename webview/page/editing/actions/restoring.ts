/** Lets a block that changes its kind, and then changes back, be what it was. */
import { OWN_ATTRIBUTES } from "../../../../src/documents/glyphs";
import { tagOf, textOf, unitsOf } from "../../../../src/documents/markup";
import { identity } from "../../served";
import { hasContent, loosen, make, unwrap } from "../nodes";
import { slotAround, type Slot } from "../slot";
import type { Slots } from "../slots";
import { readTokens } from "../tokens";

/** These mean something on one kind of list or item only. */
const NUMBERING = new Set(["start", "type", "reversed", "value"]);
const TEXT_BLOCK = /^(p|h[1-6])$/;

/** Keeps a block's id, class and the like on the one that replaces it. Markdown has none to keep. */
export function withAttributesOf(old: Element, block: Element): Element {
  if (identity.isRendered) return block;
  for (const attribute of old.attributes) {
    const { name } = attribute;
    if (!OWN_ATTRIBUTES.has(name) && !NUMBERING.has(name) && !block.hasAttribute(name))
      block.setAttributeNode(attribute.cloneNode() as Attr);
  }
  return block;
}

/** Call this with a block that has just been made from another. */
export function restoreBlocks(slots: Slots, block: Element): void {
  const slot = slotAround(block);
  if (!slot?.pin) return;
  for (const later of blocksOf(slot).slice(1).reverse()) {
    const home = emptiedSlotOf(later, slots);
    if (!home) break;
    slots.open([home.end]).fill([later]);
    restoreTag(home);
  }
  restoreTag(slot);
  const hadBareText = !slot.before.some((token) => /^(p|h\d|li)$/.test(tagOf(token) ?? ""));
  const isAlone = textOf(readTokens([block])) === textOf(readTokens(slot.nodes));
  if (hadBareText && isAlone && block.matches("p")) unwrap(block);
}

function blocksOf(slot: Slot): ChildNode[] {
  return slot.nodes.filter(hasContent);
}

/** A list that is made of several paragraphs is in the first one's slot, and empties the others. */
function emptiedSlotOf(block: ChildNode, slots: Slots): Slot | undefined {
  const text = textOf(readTokens([block]));
  return [...slots.live].findLast((slot) => {
    if (slot.sent || slot.displaced || blocksOf(slot).length > 0 || textOf(slot.before) !== text)
      return false;
    const between = new Range();
    between.setStartAfter(block);
    between.setEndBefore(slot.start);
    return !between.collapsed && ![...between.cloneContents().childNodes].some(hasContent);
  });
}

/** Gives a slot's only block the tag and attributes that it had, if it is of that kind again. */
function restoreTag(slot: Slot): void {
  const [block, ...others] = blocksOf(slot);
  const [first, , third] = unitsOf(slot.before).map(({ token }) => token);
  if (!(block instanceof Element) || others.length > 0 || !first || !("open" in first)) return;
  const isList = block.matches("ul, ol") && block.localName === first.open;
  if (!isList && !(block.matches("p") && TEXT_BLOCK.test(first.open))) return;
  const restored = make(first.open, ...block.childNodes);
  for (const [name, value] of Object.entries(first.attributes)) restored.setAttribute(name, value);
  block.replaceWith(restored);
  if (isList && third && tagOf(third) === "p") for (const item of restored.children) loosen(item);
}
