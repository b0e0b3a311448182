/**
 * This folder keeps the reader's scroll position across a reload (here and in `readingPlace.ts`),
 * scrolls to a comment (`reveal.ts`), and scrolls together with the source editor
 * (`scrollSync.ts`).
 */
import type { ReadingPlace } from "../../../src/contract/page/pageMessages";
import type { Post } from "../channel";
import { capturePlace, restorePlace } from "./readingPlace";

const REPORT_AFTER_MS = 150;

/** Tells the panel where the reader is, so that the position survives a reload of the page. */
export class PlaceKeeper {
  private readonly scrollers = new Set<Element>();
  private timer?: number;

  constructor(
    private readonly post: Post,
    earlier: ReadingPlace | null,
  ) {
    history.scrollRestoration = "manual";
    if (earlier) this.restore(earlier);
    // A click may switch a tab and set the URL's fragment without firing any other event.
    for (const type of ["toggle", "hashchange", "click"])
      addEventListener(type, () => this.reportSoon(), true);
    addEventListener(
      "scroll",
      ({ target }) => {
        if (target instanceof Element) this.scrollers.add(target);
        this.reportSoon();
      },
      { capture: true, passive: true },
    );
  }

  report(): void {
    this.post({ type: "place", place: capturePlace(this.scrollers) });
  }

  private reportSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.report(), REPORT_AFTER_MS);
  }

  /**
   * Restores now and again after loading, since images and scripts shift things. Skips the second
   * if the reader has moved.
   */
  private restore(place: ReadingPlace): void {
    restorePlace(place);
    const untouched = new AbortController();
    const { signal } = untouched;
    for (const type of ["wheel", "pointerdown", "keydown"]) {
      addEventListener(type, () => untouched.abort(), { capture: true, passive: true, signal });
    }
    addEventListener("load", () => restorePlace(place), { signal });
  }
}
