/** The pages that the reader has been on, for Back and Forward. */
export class PageHistory {
  private pages: string[] = [];
  private at = -1;
  /** The frame shows something that is no page of the review, such as an image. */
  private offTrail = false;
  private stepping = false;

  canGo(step: -1 | 1): boolean {
    return this.pages[this.at + (this.offTrail && step < 0 ? 0 : step)] !== undefined;
  }

  /** Answers with the page to open. */
  go(step: -1 | 1): string | undefined {
    if (!this.canGo(step)) return undefined;
    if (!this.offTrail || step > 0) this.at += step;
    this.stepping = true;
    return this.pages[this.at];
  }

  arrived(page: string | null, replaced: boolean): void {
    this.offTrail = page === null;
    // A step may be redirected, and then ends on another page than it was for.
    if (page !== null && (this.stepping || replaced)) this.pages[this.at] = page;
    else if (page !== null && page !== this.pages[this.at])
      this.pages = [...this.pages.slice(0, ++this.at), page];
    this.stepping = false;
  }
}
