import * as vscode from "vscode";
import { randomId } from "../../common/ids";
import { lengthOf, trim } from "../../documents/spans";
import { applyChange } from "../../reviews/changing/applyChange";
import { commentOnSource, type SourceComment } from "../../reviews/places/fromSource";
import type { ReviewService } from "../../reviews/reviewService";
import { command, saveTypedText } from "../commands";
import { Owner } from "../disposables";
import { fileOf, uriOf, workspaceFolders } from "../files";
import type { Panels } from "../panel/panels";
import type { Annotation, Annotations } from "./annotations";

/** `body` is a plain string so that it is shown as text. A `MarkdownString` would be rendered. */
interface ThreadComment extends vscode.Comment {
  body: string;
  reviewId: string;
  id: string;
}

/**
 * Lets the person comment in the source, with VS Code's comment threads. Comments from the panel
 * show here too.
 */
export class Threads extends Owner {
  private readonly threads = new Map<string, { thread: vscode.CommentThread; shown: string }>();

  constructor(
    private readonly controller: vscode.CommentController,
    private readonly service: ReviewService,
    private readonly annotations: Annotations,
    private readonly panels: Panels,
  ) {
    super();
    this.own(annotations.changed.listen(() => this.refresh()));
    this.own(command("docReview.addComment", (reply: vscode.CommentReply) => this.add(reply)));
    this.own(
      command("docReview.rewordComment", ({ id }: ThreadComment) =>
        this.setMode(id, vscode.CommentMode.Editing),
      ),
    );
    this.own(
      command("docReview.cancelComment", ({ id }: ThreadComment) =>
        this.setMode(id, vscode.CommentMode.Preview),
      ),
    );
    this.own(command("docReview.saveComment", (comment: ThreadComment) => this.reword(comment)));
    this.own(
      command("docReview.removeComment", ({ reviewId, id }: ThreadComment) => {
        const session = service.find(reviewId);
        return session && applyChange(session, { type: "remove", id, removed: true });
      }),
    );
  }

  private async add({ thread, text: feedback }: vscode.CommentReply): Promise<void> {
    const document = await vscode.workspace.openTextDocument(thread.uri);
    const file = fileOf(document);
    if (file && feedback.trim()) {
      const text = document.getText();
      const { range } = thread;
      const spanOf = ({ start, end }: vscode.Range): SourceComment["span"] =>
        trim(text, { start: document.offsetAt(start), end: document.offsetAt(end) });
      // With nothing selected, the comment is on its line, or on the next line that is not blank.
      let span = spanOf(range);
      for (let line = range.start.line; lengthOf(span) === 0 && line < document.lineCount; line++) {
        span = spanOf(document.lineAt(line).range);
      }
      const comment = { id: randomId("c"), file, text, span, feedback };
      await saveTypedText(feedback, async () => {
        const session =
          this.panels.current ??
          (await this.service.claim({ target: file, project: "" }, workspaceFolders()));
        await commentOnSource(session.live, comment);
        this.panels.follow(session.id);
      });
    }
    thread.dispose();
  }

  private async reword({ reviewId, id, body: text }: ThreadComment): Promise<void> {
    if (!text.trim()) return;
    await saveTypedText(text, async () => {
      const session = this.service.find(reviewId);
      if (!session) throw new Error("This review is open somewhere else.");
      await applyChange(session, { type: "save", id, text });
    });
    this.setMode(id, vscode.CommentMode.Preview);
  }

  private setMode(id: string, mode: vscode.CommentMode): void {
    const entry = this.threads.get(id);
    if (!entry) return;
    entry.thread.comments = entry.thread.comments.map((comment) => ({ ...comment, mode }));
    entry.shown = "";
    this.refresh();
  }

  private refresh(): void {
    const comments = this.annotations.all.filter(({ kind }) => kind === "comment");
    const byId = new Map(comments.map((comment) => [comment.id, comment]));
    for (const [id, { thread }] of this.threads) {
      const file = byId.get(id)?.file;
      if (isBeingTyped(thread) || (file && uriOf(file).toString() === thread.uri.toString()))
        continue;
      thread.dispose();
      this.threads.delete(id);
    }
    for (const comment of comments) {
      const entry = this.threads.get(comment.id) ?? { thread: this.create(comment), shown: "" };
      const shown = JSON.stringify(comment);
      this.threads.set(comment.id, entry);
      if (shown === entry.shown || isBeingTyped(entry.thread)) continue;
      entry.shown = shown;
      entry.thread.range = comment.range;
      entry.thread.comments = [toThreadComment(comment)];
    }
  }

  private create({ file, range }: Annotation): vscode.CommentThread {
    const thread = this.controller.createCommentThread(uriOf(file), range, []);
    return Object.assign(thread, { canReply: false, label: "Comment for your agent" });
  }
}

function isBeingTyped({ comments }: vscode.CommentThread): boolean {
  return comments[0]?.mode === vscode.CommentMode.Editing;
}

function toThreadComment({ reviewId, id, text, sent }: Annotation): ThreadComment {
  return {
    ...{ reviewId, id, body: text, mode: vscode.CommentMode.Preview, author: { name: "You" } },
    ...{ label: sent ? "Sent" : "Unsent", contextValue: sent ? "sent" : "unsent" },
  };
}
