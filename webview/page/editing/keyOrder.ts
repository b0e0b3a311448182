import type { HeldKey } from "../../../src/contract/page/pageMessages";
import { heldKeyOf } from "../../heldKey";

/** The page's own keys wait no longer than this for a panel that has gone quiet. */
const MAX_WAIT_MS = 2000;

/**
 * Keeps keys in order while the keyboard goes from the panel to the page. A browser delivers input
 * ahead of messages, so a key pressed here could overtake the last one that the panel caught.
 */
export class KeyOrder {
  /** Undefined unless the panel may still send keys. */
  private waiting?: HeldKey[];
  private timer?: number;

  constructor(private readonly play: (key: HeldKey) => void) {}

  receive(keys: readonly HeldKey[], more: boolean): void {
    const own = this.waiting ?? [];
    this.waiting = more ? own : undefined;
    if (!more) clearTimeout(this.timer);
    for (const key of more ? keys : [...keys, ...own]) this.play(key);
  }

  /** Answers whether the event is a key that has to wait, and takes it if so. */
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
