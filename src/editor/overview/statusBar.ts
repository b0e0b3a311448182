import * as vscode from "vscode";
import { titleOf } from "../../common/urls";
import { unsentCount } from "../../feedback/draftList";
import { AGENT_STATE_NAMES } from "../../feedback/labels";
import type { ReviewService } from "../../reviews/reviewService";
import { Owner } from "../disposables";
import { inertLabel } from "../files";
import type { Panels } from "../panel/panels";
import { SHOW_ITEM } from "../source/annotations";

/** The status bar item, which shows the state of the review that was last in front. */
export class StatusBar extends Owner {
  private readonly item = this.own(
    vscode.window.createStatusBarItem("docReview.status", vscode.StatusBarAlignment.Right),
  );

  constructor(
    service: ReviewService,
    private readonly panels: Panels,
  ) {
    super();
    this.item.name = "Doc Review";
    this.own(service.changed.listen(() => this.refresh()));
    this.own(panels.focused.listen(() => this.refresh()));
  }

  private refresh(): void {
    const session = this.panels.current;
    if (!session) return this.item.hide();
    const { target } = session.review;
    const unsent = unsentCount(session.review);
    const state = AGENT_STATE_NAMES[session.agent.state];
    this.item.text = `$(comment-discussion) ${state}${unsent > 0 ? ` · ${unsent} unsent` : ""}`;
    this.item.tooltip = `Show the review of ${inertLabel(titleOf(target))}`;
    this.item.command = { title: "Show review", command: SHOW_ITEM, arguments: [session.id] };
    this.item.show();
  }
}
