/**
 * Makes a list of edits again on the unedited page. Each is merged with what others have changed in
 * its place, or becomes a conflict.
 */
import { randomId } from "../../../../src/common/ids";
import type { Conflict, EditList, ShownEdit } from "../../../../src/contract/page/pageMessages";
import type { PinView } from "../../../../src/contract/page/pageMessages";
import { lookAlike, textOf, tokensOf, unitsOf } from "../../../../src/documents/markup";
import { merge } from "../../../../src/documents/matching/merging/merge";
import { topBlocks } from "../../../../src/feedback/blockwise";
import { bareEdit } from "../../../../src/feedback/editList";
import { findAnchor } from "../../highlights/findAnchor";
import { placed } from "../../highlights/marks";
import { identity } from "../../served";
import type { Addresses } from "../../sourceMap/addresses";
import { neighbourOf } from "../actions/moving";
import { lineOf } from "../lines";
import { slotAround, slotOfMarker, type Slot } from "../slot";
import type { Slots } from "../slots";
import { originalOf } from "../standIns";
import { buildNodes, readTokens } from "../tokens";
import { findAgentBlocks, agentBlockBetween, type AgentBlocks, type Part } from "./agentBlocks";
import { inPlaceOf, inPlaceOfAgentBlocks } from "./keepMine";

export class Replay {
  readonly conflicts: Conflict[] = [];
  /** Whether the place of some edit is missing from the page, but a script may still draw it. */
  waiting = false;
  private readonly targets = new Map<string, ChildNode[] | undefined>();
  private readonly rebased: Slot[] = [];
  /** The edits that are now placed beside a different neighbour. */
  private readonly reanchored = new Set<string>();

  private readonly substitutes = new Map<string, ChildNode[] | undefined>();
  private readonly edits: readonly ShownEdit[];
  private readonly pins: Record<string, PinView>;

  constructor(
    private readonly slots: Slots,
    { edits, pins }: EditList,
    addresses: Addresses,
  ) {
    [this.edits, this.pins] = [edits, pins];
    // Look up all addresses now, because the first edit makes them invalid.
    for (const [id, pin] of Object.entries(pins))
      this.targets.set(id, nodesOf(placed(pin.placement, addresses)));
    for (const { id, beside } of edits)
      if (beside) this.substitutes.set(id, nodesOf(placed(beside.placement, addresses)));
  }

  /**
   * Afterwards, `slots.touched` has only the slots whose edit has changed and must be reported
   * again.
   */
  run(): void {
    for (const sent of [true, false]) {
      const round = this.edits.filter((edit) => edit.sent === sent);
      const agentBlocks = new Map(round.map((edit) => [edit, this.agentBlocksFor(edit)]));
      const anchors = new Map(round.map((edit) => [edit, this.anchorOf(edit)]));
      const made = round.flatMap((edit) => {
        const [anchor, under] = [anchors.get(edit), agentBlocks.get(edit)];
        if (sent && isAlreadyThere(edit, anchor)) return [];
        if (edit.to && !anchor) return this.lost(edit, edit.to.pin) ?? [];
        const slot = under ? this.makeByBlock(edit, under) : this.make(edit);
        return slot ? [{ edit, slot }] : [];
      });
      made.sort((a, b) => Math.abs(a.edit.to?.order ?? 0) - Math.abs(b.edit.to?.order ?? 0));
      for (const { edit, slot } of made) this.place(slot, edit, anchors.get(edit));
      this.slots.touched.clear();
    }
    for (const slot of this.rebased) this.slots.touched.add(slot);
  }

  private anchorOf({ id, to, sent }: ShownEdit): ChildNode[] | undefined {
    const named = to ? (this.substitutes.get(id) ?? this.target(to.pin)) : undefined;
    const passed = to && named && !sent ? agentBlockBetween(named, to) : undefined;
    if (passed) this.reanchored.add(id);
    return passed ? [passed] : named;
  }

  /**
   * For an edit on top of a sent edit that is no longer shown: the blocks that the agent made for
   * that.
   */
  private agentBlocksFor(edit: ShownEdit): AgentBlocks | undefined {
    const { from, sentTo } = edit;
    const pin = sentTo?.pin ?? from ?? "";
    const isOnTop = topBlocks(edit.before).length > (sentTo ? 0 : 1);
    if (!from || !isOnTop || !this.pins[pin]?.hasSource || identity.isLive) return;
    const shown = [...this.slots.live].find(
      ({ sent, latest }) => sent && textOf(latest) === textOf(edit.before),
    );
    if (shown && sentTo) this.targets.set(from, shown.nodes);
    const anchor = this.target(pin);
    if (shown || (!sentTo && (!anchor?.[0] || slotAround(anchor[0])))) return;
    const agentBlocks = findAgentBlocks(edit, anchor ?? this.target(from), anchor && sentTo);
    const blocks = agentBlocks.parts.flatMap(({ block }) => block ?? []);
    // Text that was inserted beside this edit uses the same pin, so update its target too.
    this.targets.set(from, blocks.length > 0 ? blocks : anchor);
    return agentBlocks;
  }

  private make(edit: ShownEdit): Slot | undefined {
    const nodes = edit.from === null ? [] : this.target(edit.from);
    if (!nodes || (nodes[0] && slotAround(nodes[0])?.reported))
      return this.lost(edit, edit.from ?? "");
    const slot = edit.from === null ? this.slots.addInsertion() : this.slots.open(nodes);
    const theirs = readTokens(slot.nodes);
    if (!this.fill(slot, edit)) {
      const mine = slot.pin && inPlaceOf(theirs, edit, slot.pin);
      if (!edit.sent && mine) this.conflicts.push({ id: edit.id, theirs: textOf(theirs), mine });
      return undefined;
    }
    // Text that had no source when it was edited, such as a sent insertion, may have one by now.
    const gainedSource =
      edit.from !== null && !this.pins[edit.from]?.hasSource && slot.pin?.pick?.place;
    if (!gainedSource)
      slot.sentTo = edit.sent && edit.from === null ? (edit.to ?? undefined) : edit.sentTo;
    if (edit.sent) return slot;
    if (gainedSource || !lookAlike(theirs, edit.before) || this.reanchored.has(edit.id))
      this.rebased.push(slot);
    else if (edit.from !== null) slot.pin = { id: edit.from };
    return slot;
  }

  /** Splits an edit into one for each changed block, now that each block has its own source. */
  private makeByBlock(edit: ShownEdit, agentBlocks: AgentBlocks): Slot | undefined {
    const parts = agentBlocks.parts.filter(
      ({ before, after }) => edit.to || !lookAlike(before, after),
    );
    const edits = parts.map(({ before, after }, index) => {
      return { ...edit, id: index === 0 ? edit.id : randomId("e"), before, after };
    });
    const fits = ({ before, after, block }: Part): boolean =>
      !!block && !!merge(unitsOf(before), unitsOf(after), unitsOf(readTokens([block])));
    if (!parts.every(fits)) {
      const theirs = textOf(readTokens(parts.flatMap(({ block }) => block ?? [])));
      const mine = inPlaceOfAgentBlocks(edit, agentBlocks, (nodes) => this.slots.pinFor(nodes));
      if (!edit.sent) this.conflicts.push({ id: edit.id, theirs, mine });
      return undefined;
    }
    const slots = parts.flatMap(({ block }) => (block ? this.slots.open([block]) : []));
    for (const [index, slot] of slots.entries()) this.fill(slot, edits[index] ?? edit);
    if (edit.sent) return slots[0];
    for (const slot of slots) slot.reported = undefined;
    this.rebased.push(...slots);
    return slots[0];
  }

  /**
   * Puts an edit into its slot. Returns false, and changes nothing, if others changed the same
   * words.
   */
  private fill(slot: Slot, edit: ShownEdit): boolean {
    const theirs = readTokens(slot.nodes);
    const { id, group, sent, before, after, agreed } = edit;
    const merged = merge(unitsOf(before), unitsOf(after), unitsOf(theirs), { agreed });
    if (!merged) return false;
    if (!lookAlike(tokensOf(merged), theirs)) slot.fill(buildNodes(merged));
    Object.assign(slot, { id, group, sent, latest: readTokens(slot.nodes) });
    if (!sent) slot.reported = bareEdit(edit);
    return true;
  }

  private place(slot: Slot, { to, beside }: ShownEdit, anchor?: ChildNode[] | null): void {
    const [first, last] = [anchor?.[0], anchor?.at(-1)];
    if (!to || !first || !last) return;
    const side = beside?.side ?? to.side;
    const isAfter = side === "after";
    const owner = [...this.slots.live].find(({ originals }) => originals[0] === originalOf(first));
    let reference: ChildNode = owner
      ? isAfter && !owner.displaced
        ? owner.end
        : owner.home
      : isAfter
        ? last
        : first;
    for (let passed = 0; passed < Math.abs(to.order); passed++) {
      const next = isAfter ? reference.nextSibling : reference.previousSibling;
      const other = next && slotOfMarker(next);
      if (other && other !== slot && other.displaced && next !== other.home)
        reference = isAfter ? other.end : other.start;
    }
    slot.moveTo(reference, side);
    if (beside && !this.reanchored.has(slot.id)) slot.keptPlace = to;
  }

  private target(id: string): ChildNode[] | undefined {
    const pin = this.pins[id];
    const byWords = pin && (pin.placement || !pin.hasSource);
    if (byWords && !this.targets.get(id)) this.targets.set(id, nodesOf(findAnchor(pin.subject)));
    return this.targets.get(id);
  }

  private lost({ id, sent, after }: ShownEdit, pin: string): undefined {
    const { hasSource, placement } = this.pins[pin] ?? {};
    // If both sides deleted it, there is no conflict.
    if (sent || (hasSource && !placement && after.length === 0)) return;
    if (hasSource) this.conflicts.push({ id, theirs: "", mine: null });
    else this.waiting = true;
  }
}

/**
 * Whether the agent has made this insertion. If the page has a source, the host notices that first.
 */
function isAlreadyThere({ from, to, after }: ShownEdit, anchor?: ChildNode[] | null): boolean {
  const beside = anchor?.at(to?.side === "after" ? -1 : 0);
  const neighbour = from === null && to && beside ? neighbourOf(beside, to.side) : undefined;
  const lines = textOf(after).split("\n");
  return (
    neighbour !== undefined &&
    lines.includes(textOf(readTokens([neighbour])).split("\n")[0] || "\n")
  );
}

function nodesOf(target?: Range | Element): ChildNode[] | undefined {
  if (!(target instanceof Range)) return target && [target];
  const { block, whole, nodes } = lineOf(target.startContainer as Text);
  return whole ? [block] : nodes;
}
