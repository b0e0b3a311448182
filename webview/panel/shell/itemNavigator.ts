import type { AgentReviews } from "../findings/agentReviews";
import type { Composer } from "../composer";
import type { PageFrame } from "../page/pageFrame";
import type { ReviewClient } from "../connection/reviewClient";

/** Below this width, the drawer covers the page, and cannot stay open beside a comment. */
const WIDE_PX = 800;

export interface SpotlightParts {
  frame: PageFrame;
  composer: Composer;
  agentReviews: AgentReviews;
  setDrawer(open: boolean): void;
}

/** Brings a comment, an edit or a finding in front of the person: on the page, in the composer or in the drawer. */
export class Spotlight {
  constructor(
    private readonly client: ReviewClient,
    private readonly parts: SpotlightParts,
  ) {}

  makeRoom(): void {
    if (innerWidth < WIDE_PX) this.parts.setDrawer(false);
  }

  focusComposer(): void {
    this.makeRoom();
    this.parts.composer.focus();
  }

  scrollTo(id: string, file: string, url?: string): void {
    this.parts.frame.scrollTo(id, file, url);
    this.makeRoom();
  }

  /** One that has no page is shown in its source. */
  showOnPage(id: string): void {
    const file = this.pageOf(id);
    const [past] = this.client.rounds.flatMap(({ comments, edits, files }) =>
      [...comments, ...edits].flatMap((item) =>
        item.id === id ? { ...item, ...files[item.file] } : [],
      ),
    );
    if (file) this.scrollTo(id, file);
    else if (past?.url) this.scrollTo(id, past.file, past.url);
    else this.client.ask({ type: "revealSource", id });
  }

  /** A comment opens in the composer, and anything else in the drawer. */
  open(id: string): void {
    if (this.client.view?.comments.some((comment) => comment.id === id)) {
      this.client.change({ type: "compose", id });
      return this.focusComposer();
    }
    this.parts.setDrawer(true);
    this.parts.agentReviews.focus(id);
  }

  /** This never goes to a source, which would take the keyboard away from the composer. */
  showAndOpen(id: string): void {
    const file = this.pageOf(id);
    if (file) this.scrollTo(id, file);
    this.open(id);
  }

  private pageOf(id: string): string | undefined {
    const { comments = [], edits = [], files = {} } = this.client.view ?? {};
    const file = [...comments, ...edits].find((item) => item.id === id)?.file;
    return file && files[file]?.url ? file : undefined;
  }
}
