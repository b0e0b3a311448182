/**
 * Describes one end of the selection as a `Spot`, and finds it again after the page is rebuilt. A
 * spot has the text before and after it, and a `home`: the element with a source that it is in or
 * beside.
 *
 * It also restores what is not yet part of any edit: a space at the end of a line, or a new empty
 * line.
 */
import type { Followed, Spot } from "../../../src/contract/page/pageMessages";
import type { ElementAddress } from "../../../src/contract/places";
import { lineOf, tidy, type Point } from "../editing/lines";
import { emptyCopy, hasContent, isAtom, isLeftEmpty, make, SOFT_SPACE } from "../editing/nodes";
import { slotAround, slotOfMarker, type Slot } from "../editing/slot";
import type { Slots } from "../editing/slots";
import type { Addresses } from "../sourceMap/addresses";
import { isPageWrapper } from "../sourceMap/blocks";
import { elementOf } from "../sourceMap/text";
import { selectorOf } from "./selector";
import { carryPlace, SpotText } from "./spotText";

/**
 * Empty lines that we added for a caret whose text was gone, with its old spot in case the text
 * returns.
 */
const fallbackLines = new WeakMap<Element, Spot>();

export function spotAt(node: Node, offset: number, addresses: Addresses): Spot {
  const slot = slotAround(node);
  const empty = slot && emptyLineAround(node, slot);
  const lostSpot = empty && fallbackLines.get(empty);
  if (slot && lostSpot) return { ...lostSpot, home: homeOf(slot, addresses) ?? null };
  const isEmptied = slot?.reported && !slot.nodes.some(hasContent);
  const previous = empty && !isEmptied ? empty.previousElementSibling : null;
  const last = previous && lastContentIn(previous);
  if (empty && previous && last) {
    const end = spotAt(last, last instanceof Text ? last.length : 0, addresses);
    let depth = 0;
    for (let block: Element | null = lineOf(last).block; block && block !== previous; depth++)
      block = block.parentElement;
    return { ...end, emptyLine: { tag: empty.localName, depth } };
  }

  const home = slot ? homeOf(slot, addresses) : undefined;
  let element = node.isConnected ? lineOf(node as ChildNode).block : document.body;
  while (!slot && element.parentElement && !isPageWrapper(element) && !addresses.ofElement(element))
    element = element.parentElement;
  const own = new SpotText(
    slot?.nodes ?? (isPageWrapper(element) ? lineOf(node as ChildNode).nodes : [element]),
  );
  const at = own.offsetOf(node, pastCollapsed(node, offset)) + Number(isAtom(node));
  return {
    edit: slot?.id ?? null,
    home: home ?? addressOf(addresses.ofElement(element)),
    selector: selectorOf(elementOf(node)),
    ahead: own.text.slice(0, at),
    behind: own.text.slice(at),
    emptyLine: empty ? { tag: empty.localName, depth: 0 } : null,
  };
}

/**
 * Moves an offset past white space that shows as one space. Inside it, the caret would seem to
 * follow a typed space.
 */
function pastCollapsed(node: Node, offset: number): number {
  if (!(node instanceof Text) || offset === 0 || node.parentElement?.closest("pre")) return offset;
  return offset + (/^[ \t\n]([ \t\n]+)\S/.exec(node.data.slice(offset - 1))?.[1]?.length ?? 0);
}

export interface SpotContext {
  slots: Slots;
  /**
   * The spot's home in the rebuilt page. Like all addresses, it is looked up before the edits are
   * made.
   */
  home: Element | undefined;
  side: Followed["side"];
  /**
   * Whether it is a caret in Edit mode. A space or an empty line that was just typed may need
   * restoring.
   */
  isTyping: boolean;
  /** Whether the source has changed, and not just the edits. */
  isNewRevision: boolean;
  sticksTo: "ahead" | "behind";
}

export function pointOf(spot: Spot, context: SpotContext): Point | undefined {
  const { slots, isTyping } = context;
  const slot = [...slots.live].find(({ id }) => id === spot.edit);
  if (slot && !slot.nodes.some(hasContent))
    return isTyping && spot.emptyLine
      ? refill(slot, spot.emptyLine.tag)
      : besideHome(spot, context);
  const nodes = slot?.nodes ?? shownNodes(context.side ? successorOf(spot, context) : context.home);
  if (!nodes) return besideHome(spot, context);
  const point = pointIn(new SpotText(nodes), spot, context);
  if (!point || !isTyping || !spot.emptyLine || !/\S/.test(spot.ahead)) return point;
  let reference = lineOf(point.node).block;
  for (let depth = spot.emptyLine.depth; depth > 0; depth--)
    reference = reference.parentElement ?? reference;
  return isPageWrapper(reference) ? point : addLine(slots, reference, "after", spot.emptyLine.tag);
}

function pointIn(
  own: SpotText,
  spot: Spot,
  { slots, isTyping, sticksTo }: SpotContext,
): Point | undefined {
  const gap = /[ \n]*$/.exec(spot.ahead)?.[0] ?? "";
  const startsLine = gap.includes("\n") || gap === spot.ahead;
  const side = startsLine ? "behind" : sticksTo;
  const { glyphs, isKept } = carryPlace(spot, own.text, side);
  const [last, next] = [own.glyph(glyphs - 1), own.glyph(glyphs)];
  const spaceFollows = /^ +[^ \n]/.test(spot.behind);
  const mayAdd = isTyping && isKept && !spot.emptyLine;

  if (next !== undefined && (last === undefined || (side === "behind" && isKept))) {
    const point = own.beside(next, "before");
    return point && mayAdd && spaceFollows && startsLine
      ? withSpace(slots, point, "behind")
      : point;
  }
  if (last === undefined) return undefined;
  const point = own.beside(last, "after");
  if (!point || !gap || !isKept || spot.emptyLine) return point;
  const isSpaced = next !== undefined && /^ +$/.test(own.text.slice(last + 1, next));
  if (isSpaced && !spaceFollows) return own.beside(next, "before");
  return mayAdd && !startsLine ? withSpace(slots, point, "ahead") : point;
}

/** Restores a typed space beside the caret that HTML would collapse. */
function withSpace(slots: Slots, { node, offset }: Point, side: "ahead" | "behind"): Point {
  slots.openLine(node);
  // The edit may already have the space, as the first of two that show as one.
  const isThere = side === "ahead" && /^ [ \t\n]/.test(node.data.slice(offset));
  node.replaceData(offset, Number(isThere), SOFT_SPACE);
  return { node, offset: offset + Number(side === "ahead") };
}

/**
 * Finds inserted text that is no longer an edit because it is now in the source, beside the same
 * block.
 */
function successorOf({ ahead, behind }: Spot, { home, side }: SpotContext): Element | undefined {
  const outer = home?.parentElement?.matches("dr-block") ? home.parentElement : home;
  const next = side === "after" ? outer?.nextElementSibling : outer?.previousElementSibling;
  const start = (text: string): string => text.replace(/\s/g, "").slice(0, 8);
  const own = start(ahead + behind);
  return next && own && start(next.textContent).startsWith(own) ? next : undefined;
}

/**
 * Places a spot whose text is gone. If the person was typing, they get a new empty line, so that
 * they do not type into other text.
 */
function besideHome(spot: Spot, context: SpotContext): Point | undefined {
  const { slots, side = "after", isTyping, isNewRevision } = context;
  const nodes = shownNodes(context.home);
  const block = nodes?.filter((node) => node instanceof Element).at(side === "after" ? -1 : 0);
  if (!nodes || !block) return undefined;
  if (isTyping && isNewRevision && !isPageWrapper(block) && !block.matches("tr, td, th, dd, dt")) {
    const point = addLine(slots, block, side, block.matches("li") ? "li" : "p");
    fallbackLines.set(elementOf(point.node), spot);
    return point;
  }
  const own = new SpotText(nodes);
  const offset = side === "after" ? own.text.trimEnd().length - 1 : own.glyph(0);
  return own.beside(offset ?? 0, side);
}

function shownNodes(element: Element | undefined): ChildNode[] | undefined {
  return element?.isConnected ? [element] : undefined;
}

function addLine(slots: Slots, reference: Element, side: "before" | "after", tag: string): Point {
  const line = reference.localName === tag ? emptyCopy(reference) : make(tag);
  slots.insert(line, reference, side);
  return startOf(line);
}

function refill(slot: Slot, tag: string): Point {
  const [original] = slot.originals;
  const line =
    original instanceof Element && original.localName === tag ? emptyCopy(original) : make(tag);
  slot.fill([line]);
  return startOf(line);
}

function startOf(line: Element): Point {
  const node = line.appendChild(new Text());
  tidy(node);
  return { node, offset: 0 };
}

function emptyLineAround(node: Node, { nodes }: Slot): Element | undefined {
  let line: Element | undefined;
  const isOwn = (element: Element): boolean => nodes.some((top) => top.contains(element));
  for (
    let at: Element | null = lineOf(node as ChildNode).block;
    at && isOwn(at) && isLeftEmpty(at);
    at = at.parentElement
  )
    line = at;
  return line;
}

function lastContentIn(node: Node): ChildNode | undefined {
  const last = [...node.childNodes].findLast(hasContent);
  return !last || last instanceof Text || isAtom(last) ? last : lastContentIn(last);
}

/** The element that a slot replaces, or for new text, the unedited block that it is beside. */
function homeOf(slot: Slot, addresses: Addresses): Followed | undefined {
  if (slot.address) return { address: slot.address };
  for (const [side, step] of [
    ["after", "previousSibling"],
    ["before", "nextSibling"],
  ] as const) {
    for (let node = slot.start[step]; node; node = node[step]) {
      const other = slotOfMarker(node) ?? slotAround(node);
      const own = node instanceof Element && !other ? addresses.ofElement(node) : undefined;
      const address = own ?? (other && !other.displaced ? other.address : undefined);
      if (address) return { address, side };
    }
  }
  return undefined;
}

function addressOf(address?: ElementAddress): Followed | null {
  return address ? { address } : null;
}
