import type { CommentView } from "../../../src/contract/panel/panelMessages";
import type { ReviewClient } from "../connection/reviewClient";

/**
 * The comments whose text the page cannot find. This covers only comments with no range in a source
 * file, such as those on text that a script made. The host keeps track of the others.
 */
export class MissingComments {
  private missing = new Set<string>();

  constructor(private readonly client: ReviewClient) {}

  get ids(): Set<string> {
    return new Set(this.withoutSource.map(({ id }) => id).filter((id) => this.missing.has(id)));
  }

  /** Also tells the host, so that a batch which is still waiting agrees with the cards. */
  report(file: string, ids: string[]): void {
    this.missing = new Set(ids);
    if (this.withoutSource.some(({ sentIn }) => sentIn !== null))
      this.client.ask({ type: "offPage", file, ids });
  }

  private get withoutSource(): CommentView[] {
    return this.client.view?.comments.filter(({ line }) => line === null) ?? [];
  }
}
