/**
 * The person may keep typing in text that they have sent. Once the agent has written that text into
 * the file, this finds the agent's blocks, so that the new typing can move onto them.
 */
import type { Edit } from "../../../../src/contract/edits";
import { likeness } from "../../../../src/documents/check/compare";
import { textOf, type Token } from "../../../../src/documents/markup";
import { resultsByBlock, topBlocks } from "../../../../src/feedback/blockwise";
import { labelOf } from "../../selection/subjects";
import { neighbourOf } from "../actions/moving";
import { NEIGHBOUR_LENGTH } from "../report";
import { slotAround } from "../slot";
import type { Side } from "../slots";
import { readTokens } from "../tokens";

const MIN_LIKENESS = 0.5;
/** How many blocks of its own the agent may have put among the person's. */
const MAX_OTHER_BLOCKS = 3;
const MAX_BLOCKS_BETWEEN = 20;

type Destination = NonNullable<Edit["to"]>;

/** One block of an edit, and the block on the page that the agent made for it. */
export interface Part {
  before: Token[];
  after: Token[];
  block?: Element;
}

export interface AgentBlocks {
  parts: Part[];
  /** The nodes that the sent text was inserted beside. */
  beside?: { nodes: ChildNode[]; side: Side };
}

/**
 * With `sentTo`, looks for the blocks on that side of `nodes`. Without it, they start at `nodes`.
 */
export function findAgentBlocks(
  edit: Edit,
  nodes: ChildNode[] = [],
  sentTo?: Destination,
): AgentBlocks {
  const before = topBlocks(edit.before);
  const side = sentTo?.side ?? "after";
  const edge = nodes.at(side === "after" ? -1 : 0);
  const count = sentTo ? before.length + MAX_OTHER_BLOCKS : before.length - 1;
  const blocks = pickBlocks(before.map(textOf), [
    ...(sentTo ? [] : nodes.filter((node) => node instanceof Element)),
    ...(edge ? blocksBeside(edge, side, count, sentTo && farNeighbour(sentTo)) : []),
  ]);
  const results = resultsByBlock(before, edit.after);
  return {
    parts: before.map((each, at) => ({
      before: each,
      after: results[at] ?? [],
      block: blocks[at],
    })),
    beside: edge && { nodes, side },
  };
}

/**
 * New text that follows sent text is pinned to the block before both of them. Once the agent has
 * written the sent text, this finds it, so that the new text can go after it.
 */
export function agentBlockBetween(anchor: ChildNode[], to: Destination): Element | undefined {
  const edge = anchor.at(to.side === "after" ? -1 : 0);
  if (!edge || to.order === 0) return undefined;
  const neighbour = (to.side === "after" ? to.follows : to.precedes).replace(/…$/, "");
  const between = blocksBeside(edge, to.side, MAX_BLOCKS_BETWEEN, farNeighbour(to));
  const isEnded = between.length < MAX_BLOCKS_BETWEEN;
  return isEnded ? pickBlocks([neighbour], between)[0] : undefined;
}

function farNeighbour({ side, follows, precedes }: Destination): string {
  return side === "after" ? precedes : follows;
}

/**
 * Up to `count` blocks on one side of a node, in page order, stopping at the one labelled `until`.
 */
function blocksBeside(node: ChildNode, side: Side, count: number, until = ""): Element[] {
  const blocks: Element[] = [];
  for (let next = neighbourOf(node, side); next; next = neighbourOf(next, side)) {
    if (blocks.length === count) break;
    if (slotAround(next)) continue;
    if (labelOf(next, NEIGHBOUR_LENGTH) === until) break;
    blocks.push(next);
  }
  return side === "after" ? blocks : blocks.reverse();
}

/** For each wanted text, the best candidate: one that is equal, starts the same, or is similar. */
function pickBlocks(
  wanted: readonly string[],
  candidates: readonly Element[],
): (Element | undefined)[] {
  const texts = candidates.map((block) => textOf(readTokens([block])));
  const pairs = wanted.flatMap((mine, index) =>
    texts.map((text, at) => ({ index, at, score: scoreOf(mine, text) })),
  );
  const picked = wanted.map((): Element | undefined => undefined);
  for (const { index, at, score } of pairs.sort((a, b) => b.score - a.score)) {
    if (score >= MIN_LIKENESS && !picked.includes(candidates[at])) picked[index] ??= candidates[at];
  }
  return picked;
}

function scoreOf(mine: string, theirs: string): number {
  if (mine === theirs) return 2;
  const isStart = mine && theirs && (mine.startsWith(theirs) || theirs.startsWith(mine));
  return Math.max(likeness(mine, theirs), isStart ? MIN_LIKENESS : 0);
}
