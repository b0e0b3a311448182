import { readFile } from "node:fs/promises";
import { hasCode, messageOf } from "../../common/errors";
import { isUrl } from "../../common/urls";
import { version } from "../../common/version";
import { anyRequest, panelMessage } from "../../contract/panel/panelMessages";
import type { HostMessage, PanelMessage, ReviewChange } from "../../contract/panel/panelMessages";
import type { NamedLines } from "../../documents/references";
import { UNSEEN_BASELINE } from "../../reviews/approving/approve";
import type { FreshReviewers } from "../../reviews/asking/freshReviewers";
import { itemsOf, noteOffPage } from "../../reviews/batches";
import { applyChange } from "../../reviews/changing/applyChange";
import { notePageText } from "../../reviews/changing/pageText";
import { firstFile } from "../../reviews/collection/fileList";
import type { Ledgers } from "../../reviews/findings/ledgers";
import { adoptFinding, ledgerView } from "../../reviews/findings/ledgerView";
import type { Shown } from "../../reviews/pages";
import { pinOf } from "../../reviews/places/pinOf";
import type { Session } from "../../reviews/session";
import { documentOn, placeOn, placeOnPage, reviewView } from "../../reviews/views/reviewView";
import type { PageUrls } from "../../reviews/views/reviewView";
import { writeDurably } from "../../system/files/durable";
import { pastedImageFile } from "../../system/store/pastedImages";
import type { ReviewPages } from "../pages/reviewPages";
import { Asking } from "./asking";
import { LookBack } from "./lookBack";

interface OpenFile {
  type: "openFile";
  file: string;
  lines?: NamedLines;
}

/** What a panel asks for that only an editor can do. A browser tab does without, or does its own. */
export type EditorRequest =
  | OpenFile
  | Exclude<
      PanelMessage,
      {
        type:
          | "sync"
          | "change"
          | "queued"
          | "keepImage"
          | "readImage"
          | "pageText"
          | "onScreen"
          | "offPage"
          | "findItem"
          | "openReference"
          | "showChanges"
          | "decide"
          | "undoDecision"
          | "adoptFinding"
          | "asking";
      }
    >;

/** Keeps one panel in step with its session, whatever carries the messages. */
export class PanelConnection {
  shown: Shown;
  private readonly stopListening: (() => void)[];
  private urls?: PageUrls;
  private readonly lastPosted = new Map<string, string>();
  private readonly lookBack: LookBack;
  private readonly asking: Asking;
  private readonly ledgers: Ledgers;
  private findingsPlacedIn?: string;
  private filesWithFindings: string[] = [];
  private lastRevision?: string;
  /** Messages are handled one by one, so that a Send includes all that was typed before it. */
  private queue = Promise.resolve();
  /** The changes that the panel has yet to send for saving, by their request's id. */
  private readonly waitingInPanel = new Map<string, ReviewChange>();

  constructor(
    private readonly session: Session,
    private readonly pages: ReviewPages,
    private readonly reviewers: FreshReviewers,
    private readonly post: (message: HostMessage) => void,
    private readonly askEditor?: (request: EditorRequest) => void,
  ) {
    this.shown = { file: session.review.target, asSource: false };
    this.lookBack = new LookBack(
      session,
      () => this.shown,
      (file) => this.urls?.usual(file) ?? "",
      (message) => this.postIfChanged(message),
    );
    this.ledgers = reviewers.ledgers;
    this.asking = new Asking(session, reviewers, post);
    session.pages.panels.add(this);
    this.stopListening = [
      session.changed.listen(() => this.postView()),
      reviewers.changed.listen(() => this.postAsking()),
      this.ledgers.changed.listen(() => {
        this.findingsPlacedIn = undefined;
        this.postView();
      }),
    ];
  }

  dispose(): void {
    for (const stop of this.stopListening) stop();
    this.lookBack.dispose();
    this.session.pages.panels.delete(this);
  }

  receive(data: unknown): void {
    const message = panelMessage.safeParse(data).data;
    if (message) this.enqueue(() => this.handle(message));
    else this.refuse(data);
  }

  /** Call when the panel is closed for good, and its outbox is gone with it. */
  saveWaiting(): void {
    this.enqueue(async () => {
      for (const [requestId, change] of this.waitingInPanel) await this.change(requestId, change);
    });
  }

  private enqueue(work: () => Promise<void>): void {
    this.queue = this.queue
      .then(work)
      .catch((error: unknown) => this.post({ type: "unavailable", message: messageOf(error) }));
  }

  /** A panel waits for the answer to a change, and holds back all that was typed after it. */
  private refuse(data: unknown): void {
    const requestId = anyRequest.safeParse(data).data?.requestId;
    const error = "One change was malformed, and was not saved.";
    if (requestId) this.post({ type: "done", requestId, error, final: true });
  }

  private async handle(message: PanelMessage): Promise<void> {
    switch (message.type) {
      case "change":
        this.waitingInPanel.delete(message.requestId);
        return this.change(message.requestId, message.change);
      case "queued":
        if (message.replaces) this.waitingInPanel.delete(message.replaces);
        return void this.waitingInPanel.set(message.requestId, message.change);
      case "keepImage":
        return this.keepImage(message.name, message.base64);
      case "readImage": {
        const { name } = message;
        const base64 = await readFile(pastedImageFile(name), "base64").catch(() => "");
        return this.post({ type: "image", name, base64 });
      }
      case "pageText":
        if (message.file !== this.shown.file) return;
        // Nothing that the person typed is at stake, so a failure to store this is not shown.
        await notePageText(this.session, message.file, message.text).catch(() => undefined);
        return this.postView();
      case "onScreen":
        return this.noteOnScreen(message.file, message.revision);
      case "offPage":
        if (message.file !== this.shown.file) return;
        return this.session.live
          .update((review) => noteOffPage(review, message))
          .catch(() => undefined);
      case "findItem":
        return this.reveal(message.id);
      case "openReference":
        // A search by name can take a while, and must not hold up what is typed.
        return void this.noticing(async () => {
          const opening = await this.pages.open(message.file, message.reference, message.isSealed);
          if (opening?.in === "frame") this.post({ type: "goTo", url: opening.url });
          else if (opening) this.askEditor?.({ ...opening, type: "openFile" });
        });
      case "showChanges":
        this.lastPosted.delete("changes");
        return this.lookBack.showChanges(message.on ? message : undefined);
      case "decide":
        return this.noticing(async () => {
          await this.ledgers.decide(message.ledger, message);
          this.post({ type: "decided", key: `${message.ledger}/${message.decision}` });
        });
      case "undoDecision":
        return this.noticing(() => this.ledgers.undo(message.ledger, message.revision));
      case "adoptFinding":
        return this.noticing(async () => {
          const { ledgers, session } = this;
          const id = await adoptFinding(session.live, ledgers, message.ledger, message.finding);
          this.post({ type: "showItem", id, open: true });
        });
      case "asking":
        // An offer starts another process, and must not hold up what is typed.
        return void this.noticing(() => this.asking.handle(message.request));
      case "sync":
        return this.sync(message.file, message.asSource ?? false);
      default:
        return this.askEditor?.(message);
    }
  }

  private async sync(file: string | null, asSource: boolean): Promise<void> {
    const { session, pages } = this;
    if (!session.collection?.listing) await session.collection?.refresh();
    const first = firstFile(session) ?? session.review.target;
    this.shown =
      file && pages.shows(file, asSource)
        ? { file, asSource }
        : { file: first, asSource: !pages.shows(first, false) && pages.shows(first, true) };
    this.urls = await pages.addresses();
    this.lastPosted.clear();
    this.lookBack.forget();
    this.findingsPlacedIn = this.lastRevision = undefined;
    this.postView();
  }

  private async change(requestId: string, change: ReviewChange): Promise<void> {
    if ("file" in change && !this.isInReview(change.file)) {
      const error = `${change.file} is not part of this review.`;
      return this.post({ type: "done", requestId, error, final: true });
    }
    try {
      await applyChange(this.session, change);
      this.post({ type: "done", requestId });
    } catch (error) {
      const isUnseen = hasCode(error, "unseen_change");
      const final = isUnseen || hasCode(error, "not_kept");
      this.post({ type: "done", requestId, error: messageOf(error), final });
      if (isUnseen) this.post({ type: "unseen", since: UNSEEN_BASELINE });
    }
  }

  /** A file with no page is in the review once it has had feedback, as from the source editor. */
  private isInReview(file: string): boolean {
    const { pins, batches } = this.session.review;
    const pinned = [...Object.values(pins), ...batches.flatMap(itemsOf)];
    return this.pages.shows(file) || pinned.some((each) => each.file === file);
  }

  /** The visit is stored, since an approval after a restart must still cover that page. */
  private async noteOnScreen(file: string, revision: string): Promise<void> {
    const { pages, live, review } = this.session;
    if (!this.pages.shows(file, false) || this.shown.asSource) return;
    pages.onScreen(file, revision);
    if (file === review.target || isUrl(file) || review.visited?.includes(file)) return;
    await live
      .update((stored) => (stored.visited = [...new Set([...(stored.visited ?? []), file])]))
      .catch(() => undefined);
  }

  private reveal(id: string): void {
    const { session, shown } = this;
    const pin = shown.asSource ? pinOf(session, id) : undefined;
    const range = pin && placeOn(session, pin, shown, true).range;
    const { revision = "" } = documentOn(session, shown) ?? {};
    if (range) return this.post({ type: "revealLines", revision, range });
    const found = shown.asSource ? undefined : placeOnPage(session, id, shown.file);
    this.post(
      found
        ? { type: "reveal", ...found }
        : { type: "notice", message: "The page does not show that text." },
    );
  }

  private noticing(work: () => Promise<void>): Promise<void> {
    return work().catch((error: unknown) =>
      this.post({ type: "notice", message: messageOf(error) }),
    );
  }

  private async keepImage(name: string, base64: string): Promise<void> {
    const error = await writeDurably(
      pastedImageFile(name),
      Buffer.from(base64, "base64"),
      0o644,
    ).catch(messageOf);
    this.post({ type: "imageKept", name, error: error ?? undefined });
  }

  private postView(): void {
    const { closedBecause } = this.session;
    if (closedBecause) return this.post({ type: "unavailable", message: closedBecause });
    if (!this.urls) return;
    this.postPatch();
    if ((documentOn(this.session, this.shown)?.revision ?? "") !== this.findingsPlacedIn)
      this.postLedgers();
    const view = reviewView(
      this.session,
      this.shown,
      this.session.agent,
      this.urls,
      this.filesWithFindings,
    );
    this.postIfChanged({ type: "view", view, version });
    this.postAsking();
    this.lookBack.schedule();
  }

  private postAsking(): void {
    const state = this.reviewers.stateOf(this.session.review.target);
    if (this.urls) this.postIfChanged({ type: "asking", state });
  }

  private postPatch(): void {
    const { pages } = this.session;
    const { file, asSource } = this.shown;
    const from = this.lastRevision;
    this.lastRevision = asSource ? undefined : pages.shown(file)?.revision;
    const patch = from && from !== this.lastRevision && pages.patch(file, from);
    if (patch) this.post({ type: "patch", patch });
  }

  private postLedgers(): void {
    const { session, ledgers } = this;
    const { file } = this.shown;
    if (!this.urls || session.closedBecause) return;
    const document = documentOn(session, this.shown);
    const listed = session.collection?.entries.map((entry) => entry.file) ?? [];
    const about = ledgers.about(
      [session.review.target, file, ...listed].filter((page) => !isUrl(page)),
    );
    const views = about.map((open) => ledgerView(open, this.reviewers, { file, document }));
    const named = views.flatMap(({ findings }) =>
      findings.flatMap((finding) => finding.file ?? []),
    );
    this.filesWithFindings = named.filter((each) => session.collection?.entry(each));
    this.findingsPlacedIn = document?.revision ?? "";
    const revision = views.length > 0 ? this.findingsPlacedIn : "";
    this.postIfChanged({ type: "ledgers", ledgers: views, revision });
  }

  private postIfChanged(message: HostMessage): void {
    const json = JSON.stringify(message);
    if (json !== this.lastPosted.get(message.type)) this.post(message);
    this.lastPosted.set(message.type, json);
  }
}
