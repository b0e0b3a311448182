/** Serves the pages of one review, from files or from a dev server. */
export interface PageHost {
  /** Answers with a function that gives a page's URL, as the panel can reach it now. */
  addresses(): Promise<(page: string) => string>;
  /** Whether this review may show a page. */
  shows(page: string): boolean;
  dispose(): void;
}
