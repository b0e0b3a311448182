import { passagesOf, visibleText, type Block, type Passage } from "./model";
import type { Kind, Style } from "./printer";
import type { Random } from "./random";

/** The document that a step edits in place, and what it has to work with. */
export interface Draft {
  blocks: Block[];
  style: Style;
  readonly kind: Kind;
  readonly random: Random;
  /** Another README, to take new text from. */
  readonly donor: Block[];
  /** The ids of the passages that earlier steps worked on. */
  readonly handled: Set<number>;
}

/** Returns what it worked on, in words, or nothing if it found nothing to work on. */
export type Step = (draft: Draft) => string | undefined;

/** Leans towards what earlier steps worked on, so that steps pile up. */
export function choose<T>(
  { random, handled }: Draft,
  options: T[],
  passagesIn: (option: T) => Passage[],
): T | undefined {
  const again = options.filter((option) => passagesIn(option).some(({ id }) => handled.has(id)));
  const chosen = random.pick(again.length && random.chance(0.3) ? again : options);
  if (chosen) for (const { id } of passagesIn(chosen)) handled.add(id);
  return chosen;
}

export function chooseBlock<T extends Block>(draft: Draft, options: T[]) {
  return choose(draft, options, passagesOf);
}

export function choosePassage<T extends Passage>(draft: Draft, options: T[]) {
  return choose(draft, options, (option) => [option]);
}

export function excerpt(...passages: Passage[]) {
  return JSON.stringify(passages.slice(0, 5).map(visibleText).join(" | ").slice(0, 60));
}
