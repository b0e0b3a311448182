/** What an edit becomes if the person chooses Keep mine in a conflict. */
import { randomId } from "../../../../src/common/ids";
import type { Edit, Replacement } from "../../../../src/contract/edits";
import { lookAlike, tagOf, tokensOf, unitsOf, type Token } from "../../../../src/documents/markup";
import { mergePreferringOurs } from "../../../../src/documents/matching/merging/merge";
import { bareEdit } from "../../../../src/feedback/editList";
import { fitted } from "../../../../src/feedback/fitting";
import type { PagePin } from "../slot";
import { readTokens } from "../tokens";
import type { AgentBlocks } from "./agentBlocks";

/** Rewrites an edit so that it starts from their version of the block, and our words win. */
export function inPlaceOf(theirs: Token[], edit: Edit, pin: PagePin): Replacement | undefined {
  if (!pin.pick) return undefined;
  const versions = [unitsOf(edit.before), unitsOf(edit.after), unitsOf(theirs)] as const;
  const mine =
    edit.after.length > 0 ? tokensOf(mergePreferringOurs(...versions) ?? versions[1]) : [];
  // They may have made a paragraph into an item, or the other way round.
  const after = (mine.length > 0 && theirs[0] && fitted(mine, tagOf(theirs[0]))) || mine;
  return {
    put: [{ ...bareEdit(edit), from: pin.id, before: theirs, after, sentTo: undefined }],
    pins: { [pin.id]: pin.pick },
  };
}

/**
 * The same for an edit on top of sent text. Any of that text that the agent left out is put back.
 */
export function inPlaceOfAgentBlocks(
  edit: Edit,
  { parts, beside }: AgentBlocks,
  pinFor: (nodes: ChildNode[]) => PagePin,
): Replacement | null {
  const mine: Replacement = { put: [], pins: {} };
  let [place, order] = [beside, 0];
  for (const { before, after, block } of parts) {
    const part = {
      ...bareEdit(edit),
      id: mine.put.length ? randomId("e") : edit.id,
      before,
      after,
    };
    if (block) [place, order] = [{ nodes: [block], side: "after" }, 0];
    if (block ? lookAlike(before, after) : after.length === 0) continue;
    const made = block
      ? inPlaceOf(readTokens([block]), part, pinFor([block]))
      : place && asNewText(part, place, order++, pinFor(place.nodes));
    if (!made) return null;
    mine.put.push(...made.put);
    Object.assign(mine.pins, made.pins);
  }
  return mine.put.length > 0 ? mine : null;
}

function asNewText(
  edit: Edit,
  { nodes: [neighbour], side }: NonNullable<AgentBlocks["beside"]>,
  order: number,
  { id: pin, pick }: PagePin,
): Replacement | undefined {
  const after = fitted(edit.after, neighbour instanceof Element ? neighbour.localName : "");
  if (!after || !pick) return undefined;
  const to = { pin, side, order: side === "after" ? order : 0, follows: "", precedes: "" };
  return {
    put: [{ ...edit, from: null, to, before: [], after, sentTo: undefined }],
    pins: { [pin]: pick },
  };
}
