/** Loads the page again without losing a key that is pressed meanwhile. */
import type { Post } from "../channel";
import { identity, ownUrl, servedAt } from "../served";

/** How long to wait for the keyboard to leave, and then for keys that were already on their way. */
const BLUR_MS = 500;
const LAST_KEYS_MS = 40;

export class Reloading {
  private held?: () => void;

  constructor(
    private readonly post: Post,
    private readonly isComposing: () => boolean,
  ) {}

  /** The panel has taken the keyboard, and sends no more keys. */
  keysHeld(): void {
    this.held?.();
  }

  /** `leave` runs last, when nothing more can be typed here. */
  async start(revision: string, editing: boolean, leave: () => void): Promise<void> {
    if (editing) await this.handOverKeys(revision);
    leave();
    // A click can still arrive, until the next page takes this one's place.
    if (editing) document.addEventListener("selectionchange", leave);
    // A script may have rewritten the address, to a path that only the script knows.
    if (identity.isLive || location.pathname === servedAt.pathname) location.reload();
    else location.replace(servedAt);
  }

  private async handOverKeys(revision: string): Promise<void> {
    // The file may be half written again by the time that the browser asks for it.
    const query = new URLSearchParams({ file: identity.file, revision });
    // A composition that began meanwhile would be broken off when the keyboard leaves.
    do {
      if (this.isComposing())
        await new Promise((resolve) => addEventListener("compositionend", resolve, { once: true }));
      if (!identity.isLive) await fetch(ownUrl(`next?${query}`)).catch(() => undefined);
    } while (this.isComposing());
    const inField = document.activeElement?.matches("input, textarea") ?? false;
    const hasFocus = document.hasFocus() && !inField;
    const blurred = new Promise((resolve) => {
      addEventListener("blur", resolve, { once: true });
      setTimeout(resolve, BLUR_MS);
    });
    await new Promise<void>((resolve) => {
      this.held = resolve;
      this.post({ type: "holdKeys", inField });
    });
    if (hasFocus) await blurred.then(() => new Promise((done) => setTimeout(done, LAST_KEYS_MS)));
  }
}
