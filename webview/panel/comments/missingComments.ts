import type { CommentView } from "../../../src/contract/panel/panelMessages";
import type { ReviewClient } from "../connection/reviewClient";

/** The comments with no source range, which only the page can find, whose text it lacks. */
export class MissingComments {
  private missing = new Set<string>();

  constructor(private readonly client: ReviewClient) {}

  get ids(): Set<string> {
    return new Set(this.sourceless.map(({ id }) => id).filter((id) => this.missing.has(id)));
  }

  /** A batch that is waiting must say of them what their cards do, so the host is told too. */
  report(file: string, ids: string[]): void {
    this.missing = new Set(ids);
    if (this.sourceless.some(({ sentIn }) => sentIn !== null))
      this.client.ask({ type: "offPage", file, ids });
  }

  private get sourceless(): CommentView[] {
    return this.client.view?.comments.filter(({ line }) => line === null) ?? [];
  }
}
