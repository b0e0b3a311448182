/** Makes a list of edits on the unedited page, merging each with what others changed there. */
import { bareEdit } from "../../../src/contract/editList";
import {
  lookAlike,
  tagOf,
  textOf,
  tokensOf,
  unitsOf,
  type Token,
} from "../../../src/contract/markup";
import { merge, mergePreferringOurs } from "../../../src/documents/matching/merge";
import type { Conflict, EditList, ShownEdit } from "../../../src/contract/pageMessages";
import type { PinView } from "../../../src/contract/panelMessages";
import { fitted } from "../../../src/feedback/fitting";
import type { Addresses } from "../addresses";
import { findAnchor } from "../findAnchor";
import { placed } from "../marks";
import { lineOf } from "./lines";
import { neighbourOf } from "./moving";
import { slotAround, slotOfMarker, type Slot } from "./slot";
import type { Slots } from "./slots";
import { originalOf } from "./standIns";
import { buildNodes, readTokens } from "./tokens";

export class Replay {
  readonly conflicts: Conflict[] = [];
  /** Some edit's place is not on the page, but a script may yet make it. */
  waiting = false;
  private readonly targets = new Map<string, ChildNode[] | undefined>();
  private readonly rebased: Slot[] = [];

  private readonly substitutes = new Map<string, ChildNode[] | undefined>();
  private readonly edits: readonly ShownEdit[];
  private readonly pins: Record<string, PinView>;

  constructor(
    private readonly slots: Slots,
    { edits, pins }: EditList,
    addresses: Addresses,
  ) {
    [this.edits, this.pins] = [edits, pins];
    // Addresses are good only until the first edit is made.
    for (const [id, pin] of Object.entries(pins))
      this.targets.set(id, nodesOf(placed(pin.placement, addresses)));
    for (const { id, beside } of edits)
      if (beside) this.substitutes.set(id, nodesOf(placed(beside.placement, addresses)));
  }

  /** Leaves as touched only the slots whose edit now reads differently. */
  run(): void {
    for (const sent of [true, false]) {
      const round = this.edits.filter((edit) => edit.sent === sent);
      const anchors = new Map(
        round.map((edit) => [
          edit,
          edit.to && (this.substitutes.get(edit.id) ?? this.target(edit.to.pin)),
        ]),
      );
      const made = round.flatMap((edit) => {
        if (sent && isAlreadyThere(edit, anchors.get(edit))) return [];
        const slot = edit.to && !anchors.get(edit) ? this.lost(edit, edit.to.pin) : this.make(edit);
        return slot ? [{ edit, slot }] : [];
      });
      made.sort((a, b) => Math.abs(a.edit.to?.order ?? 0) - Math.abs(b.edit.to?.order ?? 0));
      for (const { edit, slot } of made) this.place(slot, edit, anchors.get(edit));
      this.slots.touched.clear();
    }
    for (const slot of this.rebased) this.slots.touched.add(slot);
  }

  private make(edit: ShownEdit): Slot | undefined {
    const nodes = edit.from === null ? [] : this.target(edit.from);
    if (!nodes || (nodes[0] && slotAround(nodes[0])?.reported))
      return this.lost(edit, edit.from ?? "");
    const slot = edit.from === null ? this.slots.addInsertion() : this.slots.open(nodes);
    const theirs = readTokens(slot.nodes);
    const versions = [unitsOf(edit.before), unitsOf(edit.after), unitsOf(theirs)] as const;
    const merged = merge(...versions, { agreed: edit.agreed });
    if (!merged) {
      const { pin } = slot;
      if (edit.sent || !pin?.pick) return undefined;
      const after =
        edit.after.length > 0 ? tokensOf(mergePreferringOurs(...versions) ?? versions[1]) : [];
      const mine = {
        ...bareEdit(edit),
        from: pin.id,
        before: theirs,
        after: fittedTo(theirs, after),
      };
      this.conflicts.push({
        id: edit.id,
        theirs: textOf(theirs),
        mine: { edit: mine, pick: pin.pick },
      });
      return undefined;
    }
    if (!lookAlike(tokensOf(merged), theirs)) slot.fill(buildNodes(merged));
    Object.assign(slot, {
      id: edit.id,
      group: edit.group,
      sent: edit.sent,
      latest: readTokens(slot.nodes),
    });
    if (edit.sent) return slot;
    slot.reported = bareEdit(edit);
    // Text that had no source when it was edited, such as a sent insertion, may have one by now.
    const gainedSource =
      edit.from !== null && !this.pins[edit.from]?.hasSource && slot.pin?.pick?.place;
    if (gainedSource || !lookAlike(theirs, edit.before)) this.rebased.push(slot);
    else if (edit.from !== null) slot.pin = { id: edit.from };
    return slot;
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
  }

  private target(id: string): ChildNode[] | undefined {
    const pin = this.pins[id];
    const byWords = pin && (pin.placement || !pin.hasSource);
    if (byWords && !this.targets.get(id)) this.targets.set(id, nodesOf(findAnchor(pin.subject)));
    return this.targets.get(id);
  }

  private lost({ id, sent, after }: ShownEdit, pin: string): undefined {
    const { hasSource, placement } = this.pins[pin] ?? {};
    // What both have deleted is no dispute.
    if (sent || (hasSource && !placement && after.length === 0)) return;
    if (hasSource) this.conflicts.push({ id, theirs: "", mine: null });
    else this.waiting = true;
  }
}

/** The agent has made this insertion. Where the page has a source, the host knows that first. */
function isAlreadyThere({ from, to, after }: ShownEdit, anchor?: ChildNode[] | null): boolean {
  const beside = anchor?.at(to?.side === "after" ? -1 : 0);
  const neighbour = from === null && to && beside ? neighbourOf(beside, to.side) : undefined;
  const lines = textOf(after).split("\n");
  return (
    neighbour !== undefined &&
    lines.includes(textOf(readTokens([neighbour])).split("\n")[0] || "\n")
  );
}

/** They may have made a paragraph into an item, or the other way round. */
function fittedTo([first]: readonly Token[], after: Token[]): Token[] {
  return (after.length > 0 && first && fitted(after, tagOf(first))) || after;
}

function nodesOf(target?: Range | Element): ChildNode[] | undefined {
  if (!(target instanceof Range)) return target && [target];
  const { block, whole, nodes } = lineOf(target.startContainer as Text);
  return whole ? [block] : nodes;
}
