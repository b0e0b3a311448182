import * as vscode from "vscode";
import { Signal } from "../../common/signal";
import type { FindingView, LedgerView } from "../../contract/panel/ledgerViews";
import type { FreshReviewers } from "../../reviews/asking/freshReviewers";
import { ledgerView } from "../../reviews/findings/ledgerView";
import { Owner } from "../disposables";
import { fileOf, lensTitle, toRange, uriOf } from "../files";

export const SHOW_FINDING = "docReview.showFinding";
export const FINDING_ICONS = { error: "error", warning: "warning", note: "info" };

const RECHECK_AFTER_MS = 500;

/**
 * Shows the findings of agent-run reviews in their files, separately from the person's own
 * comments.
 */
export class Findings extends Owner implements vscode.CodeLensProvider {
  views: LedgerView[] = [];
  readonly changed = new Signal();
  private readonly lensesChanged = this.own(new vscode.EventEmitter<void>());
  readonly onDidChangeCodeLenses = this.lensesChanged.event;
  private readonly diagnostics = this.own(
    vscode.languages.createDiagnosticCollection("doc-review-findings"),
  );
  private byFile = new Map<string, { ledger: LedgerView; finding: FindingView }[]>();
  private timer?: NodeJS.Timeout;
  private recheckTimer?: NodeJS.Timeout;

  constructor(private readonly reviewers: FreshReviewers) {
    super();
    const { ledgers } = reviewers;
    const { workspace, window, languages } = vscode;
    this.own(languages.registerCodeLensProvider({ scheme: "file" }, this));
    this.own(ledgers.changed.listen(() => (this.timer ??= setTimeout(() => this.refresh(), 20))));
    const files = this.own(workspace.createFileSystemWatcher("**"));
    const recheck = (uri?: vscode.Uri): void => {
      // Git's files change all the time. Only the marker file of `doc-review change commit`
      // matters.
      if (/\/\.(git|doc-review)\/(?!.*doc-review-commit$)/.test(uri?.path ?? "")) return;
      clearTimeout(this.recheckTimer);
      this.recheckTimer = setTimeout(() => ledgers.recheck(), RECHECK_AFTER_MS);
    };
    for (const event of [files.onDidCreate, files.onDidChange, files.onDidDelete])
      this.own(event(recheck));
    this.own(window.onDidChangeWindowState(({ focused }) => focused && recheck()));
    this.own(() => clearTimeout(this.timer));
    this.own(() => clearTimeout(this.recheckTimer));
  }

  provideCodeLenses(document: vscode.TextDocument): vscode.CodeLens[] {
    return (this.byFile.get(fileOf(document) ?? "") ?? []).map(
      ({ ledger, finding }) =>
        new vscode.CodeLens(rangeOfFinding(finding), {
          title: lensTitle(FINDING_ICONS[finding.weight], `${labelOf(finding)}: ${finding.claim}`),
          tooltip: `A finding of the ${ledger.protocol} review`,
          command: SHOW_FINDING,
          arguments: [ledger.id, finding.id],
        }),
    );
  }

  private refresh(): void {
    this.timer = undefined;
    this.views = this.reviewers.ledgers.all.map((open) => ledgerView(open, this.reviewers));
    this.byFile = new Map();
    for (const ledger of this.views) {
      for (const finding of ledger.findings) {
        if (!finding.active || !finding.file) continue;
        const others = this.byFile.get(finding.file) ?? [];
        this.byFile.set(finding.file, others);
        others.push({ ledger, finding });
      }
    }
    this.diagnostics.clear();
    this.diagnostics.set(
      [...this.byFile].map(([file, found]) => [
        uriOf(file),
        found.map(({ ledger, finding }) => toDiagnostic(ledger, finding)),
      ]),
    );
    this.lensesChanged.fire();
    this.changed.emit();
  }
}

/** A finding whose location matches nothing in its file is shown at the top. */
export function rangeOfFinding({ range }: FindingView): vscode.Range {
  return range ? toRange(range) : new vscode.Range(0, 0, 0, 0);
}

export function labelOf({ severity, reviewer }: FindingView): string {
  return [severity, reviewer].filter(Boolean).join(" ");
}

function toDiagnostic({ protocol }: LedgerView, finding: FindingView): vscode.Diagnostic {
  const { Error, Warning, Information } = vscode.DiagnosticSeverity;
  const severity = { error: Error, warning: Warning, note: Information }[finding.weight];
  const message = [finding.claim, finding.suggestion && `Suggestion: ${finding.suggestion}`]
    .filter(Boolean)
    .join("\n");
  const diagnostic = new vscode.Diagnostic(rangeOfFinding(finding), message, severity);
  return Object.assign(diagnostic, { source: "doc-review", code: `${protocol} ${finding.id}` });
}
