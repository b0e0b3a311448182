/** The pages that the user has visited, for Back and Forward. */
export class PageHistory {
  private pages: string[] = [];
  private at = -1;
  /** The frame shows something that is not part of the review, such as an image. */
  private isOutsideReview = false;
  private stepping = false;

  canGo(step: -1 | 1): boolean {
    return this.pages[this.at + (this.isOutsideReview && step < 0 ? 0 : step)] !== undefined;
  }

  /** Returns the page to open. */
  go(step: -1 | 1): string | undefined {
    if (!this.canGo(step)) return undefined;
    if (!this.isOutsideReview || step > 0) this.at += step;
    this.stepping = true;
    return this.pages[this.at];
  }

  arrived(page: string | null, replaced: boolean): void {
    this.isOutsideReview = page === null;
    // Back or Forward may be redirected, and so end on a different page.
    if (page !== null && (this.stepping || replaced)) this.pages[this.at] = page;
    else if (page !== null && page !== this.pages[this.at])
      this.pages = [...this.pages.slice(0, ++this.at), page];
    this.stepping = false;
  }
}
