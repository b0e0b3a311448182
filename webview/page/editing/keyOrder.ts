import type { HeldKey } from "../../../src/contract/page/pageMessages";
import { heldKeyOf } from "../../heldKey";

/** If the panel stops sending keys, the keys pressed in the page wait no longer than this. */
const MAX_WAIT_MS = 2000;

/**
 * Keeps keys in order while the focus returns from the panel to the page after a reload. A browser
 * delivers key presses before messages, so a key pressed in the page could otherwise overtake the
 * last one that the panel held.
 */
export class KeyOrder {
  /** The keys pressed in the page meanwhile. Undefined when the panel has no more to send. */
  private waiting?: HeldKey[];
  private timer?: number;

  constructor(private readonly play: (key: HeldKey) => void) {}

  receive(keys: readonly HeldKey[], more: boolean): void {
    const own = this.waiting ?? [];
    this.waiting = more ? own : undefined;
    if (!more) clearTimeout(this.timer);
    for (const key of more ? keys : [...keys, ...own]) this.play(key);
  }

  /** If the event is a key that has to wait, queues it and returns true. */
  holdsBack(event: Event): boolean {
    const key = this.waiting && heldKeyOf(event);
    if (!key) return false;
    event.preventDefault();
    event.stopPropagation();
    if (this.waiting?.push(key) === 1)
      this.timer = setTimeout(() => this.receive([], false), MAX_WAIT_MS);
    return true;
  }
}
