import * as vscode from "vscode";
import type { Pin, StoredReview } from "../contract/storedReview";
import { summaryOf } from "../contract/wording";
import { openComments } from "../review/batches";
import { parseDocument, type Document } from "../review/documents";
import type { ReviewService } from "../review/reviewService";
import type { Session } from "../review/session";
import { CodeDocument } from "../source/code/codeDocument";
import type { SourceDocument } from "../source/document";
import { Owner } from "./disposables";
import { fileOf, inertLabel, openDocument, toRange, uriOf } from "./files";

export const SHOW_ITEM = "docReview.showItem";

/** VS Code moves markers along with typing by itself, so ours can wait for a pause. */
const TYPING_PAUSE_MS = 250;
const LENS_LENGTH = 80;

interface Annotation {
  reviewId: string;
  id: string;
  text: string;
  range: vscode.Range;
}

/** Shows comments and edits in their source files, as diagnostics and CodeLens. */
export class Annotations extends Owner implements vscode.CodeLensProvider {
  private readonly lensesChanged = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeCodeLenses = this.lensesChanged.event;
  private readonly diagnostics = this.own(
    vscode.languages.createDiagnosticCollection("doc-review"),
  );
  private readonly buffers = new WeakMap<vscode.TextDocument, Document>();
  private byFile = new Map<string, Annotation[]>();
  private shown = "";
  private timer?: NodeJS.Timeout;

  constructor(private readonly service: ReviewService) {
    super();
    const whenReviewed = (document: vscode.TextDocument, delay: number): void => {
      if (this.byFile.has(fileOf(document) ?? "")) this.refreshIn(delay);
    };
    this.own(vscode.languages.registerCodeLensProvider({ scheme: "file" }, this));
    this.own(service.changed.listen(() => this.refreshIn(20)));
    this.own(
      vscode.workspace.onDidChangeTextDocument((event) =>
        whenReviewed(event.document, TYPING_PAUSE_MS),
      ),
    );
    this.own(vscode.workspace.onDidOpenTextDocument((document) => whenReviewed(document, 0)));
    this.own(vscode.workspace.onDidCloseTextDocument((document) => whenReviewed(document, 0)));
    this.own(() => clearTimeout(this.timer));
  }

  provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    return (this.byFile.get(fileOf(document) ?? "") ?? []).map(({ reviewId, id, text, range }) => {
      const line = text.replace(/\s+/g, " ");
      const short = line.length > LENS_LENGTH ? `${line.slice(0, LENS_LENGTH)}…` : line;
      return new vscode.CodeLens(range, {
        title: `$(${id.startsWith("e_") ? "edit" : "comment"})\u00a0${inertLabel(short)}`,
        tooltip: "Show this in the review panel",
        command: SHOW_ITEM,
        arguments: [reviewId, id],
      });
    });
  }

  /** An item's range in what the editor shows, which may be ahead of the disk. */
  rangeOf(session: Session, pin: Pin): vscode.Range | undefined {
    const found = session.tracker.find(pin, this.documentOf(session, pin));
    return found && toRange(found.range);
  }

  private documentOf(session: Session, pin: Pin): SourceDocument | undefined {
    const onDisk = session.pages.documentOf(pin);
    const buffer = openDocument(pin.origin?.file ?? pin.file);
    if (!onDisk || !buffer?.isDirty) return onDisk;
    if (onDisk.kind === "code") return new CodeDocument(buffer.getText());
    const parsed = parseDocument(
      onDisk.kind,
      buffer.getText(),
      this.buffers.get(buffer) ?? session.pages.current(pin.file),
    );
    this.buffers.set(buffer, parsed);
    return parsed;
  }

  private refreshIn(delay: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.refresh(), delay);
  }

  private refresh(): void {
    this.byFile = new Map();
    for (const session of this.service.sessions.filter(({ review }) => !review.ended)) {
      for (const { id, text } of itemsOf(session.review)) {
        const pin = session.pinOf(id);
        if (!pin?.origin) continue;
        const file = pin.origin?.file ?? pin.file;
        const annotations = this.byFile.get(file) ?? [];
        this.byFile.set(file, annotations);
        const range = this.rangeOf(session, pin);
        if (range) annotations.push({ reviewId: session.id, id, text, range });
      }
    }
    const entries = [...this.byFile].map(
      ([file, annotations]): [vscode.Uri, vscode.Diagnostic[]] => [
        uriOf(file),
        annotations.map(toDiagnostic),
      ],
    );
    // The version counts too: after an edit, the editor has moved the markers that it was given.
    const versions = [...this.byFile.keys()].map((file) => openDocument(file)?.version);
    const shown = JSON.stringify([entries, versions]);
    if (shown === this.shown) return;
    this.shown = shown;
    this.diagnostics.clear();
    this.diagnostics.set(entries);
    this.lensesChanged.fire();
  }
}

function toDiagnostic({ range, text }: Annotation): vscode.Diagnostic {
  const diagnostic = new vscode.Diagnostic(range, text, vscode.DiagnosticSeverity.Information);
  diagnostic.source = "doc-review";
  return diagnostic;
}

function itemsOf(review: StoredReview): { id: string; text: string }[] {
  const comments = openComments(review).filter(({ feedback, removed }) => feedback && !removed);
  return [
    ...comments.map((comment) => ({ ...comment, text: comment.feedback })),
    ...review.edits.map((edit) => ({ ...edit, text: summaryOf(edit) })),
  ].map(({ id, text, sentIn }) => ({ id, text: sentIn ? `Sent: ${text}` : text }));
}
