import * as vscode from "vscode";
import { titleOf } from "../../common/urls";
import type { StoredBatch } from "../../contract/stored/storedReview";
import { isDraft, isUnsent, unsentCount } from "../../feedback/draftList";
import { describeUnresolved } from "../../feedback/summary";
import { summaryOf } from "../../feedback/editSummary";
import type { FreshReviewers, Run } from "../../reviews/asking/freshReviewers";
import { roundOf, unsentEdits } from "../../reviews/batches";
import type { ReviewService } from "../../reviews/reviewService";
import type { Session } from "../../reviews/session";
import { kindOfTarget } from "../../targets/targets";
import { Owner } from "../disposables";
import { inertLabel } from "../files";
import { SHOW_ITEM } from "../source/annotations";
import type { Findings } from "../source/findings";
import { describeReview } from "./describeReview";
import { ledgerRow } from "./ledgerRows";
import { treeRow, type Row } from "./treeRow";

/** VS Code puts off a change that follows another within 200 ms, to a moment that we cannot choose. */
const REFRESH_AFTER_MS = 250;
/** It never asks for the children of rows that are all collapsed. */
const MAX_FETCH_MS = 1500;

/** The Reviews view: each open review with its agent's state, its unsent items and its rounds. */
export class ReviewsView extends Owner implements vscode.TreeDataProvider<Row> {
  private readonly changed = this.own(new vscode.EventEmitter<undefined>());
  readonly onDidChangeTreeData = this.changed.event;
  private readonly view = this.own(
    vscode.window.createTreeView("docReview.reviews", { treeDataProvider: this }),
  );
  private timer?: NodeJS.Timeout;
  /** VS Code asks for the rows and then for their children. A change in between can lose those. */
  private fetchingUntil = 0;
  /** The rows that VS Code has, as JSON. Undefined from a change until it has fetched them again. */
  private shown?: string;

  constructor(
    private readonly service: ReviewService,
    private readonly findings: Findings,
    private readonly reviewers: FreshReviewers,
  ) {
    super();
    for (const { changed } of [service, findings, reviewers])
      this.own(changed.listen(() => this.refreshSoon()));
    this.own(() => clearTimeout(this.timer));
  }

  getTreeItem(row: Row): Row {
    return row;
  }

  getChildren(parent?: Row): Row[] {
    this.fetchingUntil = parent ? 0 : performance.now() + MAX_FETCH_MS;
    if (parent) return parent.children ?? [];
    const rows = this.rows();
    this.shown = JSON.stringify(rows);
    return rows;
  }

  private rows(): Row[] {
    const problems = [...this.service.ledgers.problems].map(([folder, why]) =>
      treeRow(folder, why, "error"),
    );
    const runs = [...this.reviewers.runs].map(([target, run]) => runRow(target, run));
    return [
      ...this.open.map(reviewRow),
      ...runs,
      ...this.findings.views.map(ledgerRow),
      ...problems,
    ];
  }

  private get open(): Session[] {
    return this.service.sessions.filter(
      ({ review }) => !review.ended || review.approval?.endsReview,
    );
  }

  private refreshSoon(): void {
    this.timer ??= setTimeout(() => this.refresh(), REFRESH_AFTER_MS);
  }

  private refresh(): void {
    this.timer = undefined;
    if (performance.now() < this.fetchingUntil) return this.refreshSoon();
    const unsent = this.open.reduce((sum, { review }) => sum + unsentCount(review), 0);
    const waiting = this.findings.views.flatMap(({ decisions }) =>
      decisions.filter((each) => each.waiting),
    ).length;
    this.view.badge = {
      value: unsent + waiting,
      tooltip: `${unsent} unsent, ${waiting} to decide`,
    };
    // A click during a refresh is lost, so there is none without a change.
    if (this.shown && this.shown === JSON.stringify(this.rows())) return;
    this.shown = undefined;
    this.changed.fire(undefined);
  }
}

function reviewRow(session: Session): Row {
  const { id, review } = session;
  return treeRow(id, titleOf(review.target), kindOfTarget(review.target).icon, {
    description: describeReview(session),
    tooltip: review.target,
    contextValue: "review",
    command: { title: "Show review", command: SHOW_ITEM, arguments: [id] },
    children: [
      ...unsentRows(session),
      ...review.batches.toReversed().map((batch) => roundRow(session, batch)),
    ],
  });
}

function runRow(target: string, { folder, title, progress }: Run): Row {
  return treeRow(folder, `Reading ${titleOf(target)}`, "loading~spin", {
    description: inertLabel(progress),
    tooltip: `${title}. ${progress}`,
    contextValue: "reading",
  });
}

function unsentRows({ id: reviewId, review }: Session): Row[] {
  const items = [
    ...review.comments
      .filter((comment) => isUnsent(comment) || isDraft(comment))
      .map(
        ({ id, feedback, draft }) =>
          [id, (draft ?? feedback) || "A screenshot", "comment"] as const,
      ),
    ...unsentEdits(review).map((edit) => [edit.id, summaryOf(edit), "edit"] as const),
    ...(review.note.trim() ? [["note", review.note, "note"] as const] : []),
  ];
  return items.map(([id, text, icon]) =>
    treeRow(`${reviewId}/${id}`, text, icon, {
      description: "unsent",
      command: { title: "Show", command: SHOW_ITEM, arguments: [reviewId, id] },
    }),
  );
}

function roundRow(session: Session, batch: StoredBatch): Row {
  const { id, review } = session;
  const { acknowledgedAt, deliveredAt } = batch;
  const round = session.rounds.retrospect.rounds.filter((each) => each.id === batch.id);
  const unresolved = describeUnresolved(round);
  const [state, icon] = acknowledgedAt
    ? unresolved
      ? [`acknowledged, ${unresolved}`, "warning"]
      : ["acknowledged", "check"]
    : deliveredAt
      ? ["with the agent", "sync"]
      : ["waiting for an agent", "clock"];
  return treeRow(`${id}/${batch.id}`, `Round ${roundOf(review, batch)}`, icon, {
    description: state,
    command: { title: "Show", command: SHOW_ITEM, arguments: [id, batch.id] },
  });
}
