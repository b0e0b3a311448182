import { isUrl } from "../../common/urls";
import type { HostMessage } from "../../contract/panel/panelMessages";
import { batchSince, changesView } from "../../reviews/rounds/changesView";
import { versionOf } from "../../reviews/rounds/roundFiles";
import { roundsView } from "../../reviews/rounds/roundsView";
import type { Session } from "../../reviews/session";

/** Earlier rounds are slow to work out, so they are sent a little after the main view. */
const DELAY_MS = 60;

/** Keeps a panel told of its earlier rounds, and of the changes since one while those are shown. */
export class LookBack {
  private changes?: { since: string | null };
  private timer?: NodeJS.Timeout;
  private lastState = "";

  constructor(
    private readonly session: Session,
    private readonly shown: () => string,
    private readonly urlOf: (file: string) => string,
    private readonly post: (message: HostMessage) => void,
  ) {}

  showChanges(changes?: { since: string | null }): void {
    // The round is fixed now. Otherwise the next Send would switch to a round that has no changes
    // yet.
    this.changes = changes && { since: batchSince(this.session, changes.since)?.id ?? null };
    this.tell();
  }

  /** Call when the panel has loaded again, so that everything is sent to it once more. */
  forget(): void {
    this.lastState = "";
  }

  schedule(): void {
    this.timer ??= setTimeout(() => this.tellIfNeeded(), DELAY_MS);
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  /** Most changes are keystrokes in a comment, which alter nothing that is past. */
  private tellIfNeeded(): void {
    this.timer = undefined;
    const { review, closedBecause, files, pages } = this.session;
    if (closedBecause) return;
    const shown = this.shown();
    const sent = review.batches.flatMap((batch) => [...batch.comments, ...batch.edits]);
    const compared = new Set(review.batches.flatMap(({ revisions }) => Object.keys(revisions)));
    const state = JSON.stringify([
      review.batches,
      review.edits.length,
      files.reloads,
      [...compared].map((file) => isUrl(file) || versionOf(this.session, file)?.revision),
      sent.map((item) => files.documentOf(item)?.revision),
      [shown, pages.shown(shown)?.revision, pages.texts.get(shown)],
    ]);
    if (state !== this.lastState) this.tell();
    this.lastState = state;
  }

  private tell(): void {
    const { session, changes } = this;
    this.post({ type: "rounds", rounds: roundsView(session, this.urlOf) });
    if (changes)
      this.post({
        type: "changes",
        changes: changesView(session, this.shown(), changes.since, this.urlOf),
      });
  }
}
