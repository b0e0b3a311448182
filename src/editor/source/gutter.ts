import * as vscode from "vscode";
import { Owner } from "../disposables";

/** Offers the + beside each line of a file. What is typed there goes to `Threads`. */
export class Gutter extends Owner {
  readonly controller = this.own(
    vscode.comments.createCommentController("docReview", "Doc Review"),
  );

  constructor() {
    super();
    this.controller.options = {
      prompt: "Comment for your agent",
      placeHolder: "What should change?",
    };
    this.offerRanges();
    this.own(
      vscode.workspace.onDidChangeConfiguration(
        (event) => event.affectsConfiguration("docReview") && this.offerRanges(),
      ),
    );
  }

  private offerRanges(): void {
    const isOn = vscode.workspace.getConfiguration("docReview").get("sourceComments", true);
    this.controller.commentingRangeProvider = {
      provideCommentingRanges: ({ uri, lineCount }) =>
        isOn && uri.scheme === "file" ? [new vscode.Range(0, 0, lineCount - 1, 0)] : [],
    };
  }
}
