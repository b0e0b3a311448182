/** Agent-run reviews in the Reviews view, and the commands behind their rows. */
import * as vscode from "vscode";
import type { Decision, FindingView, LedgerView } from "../../contract/panel/ledgerViews";
import { isDocument } from "../../documents/formats/fileTypes";
import { ledgerFacts, ledgerName, REVIEWER_STATUS_NAMES, verdictName } from "../../feedback/labels";
import { adoptFinding } from "../../reviews/findings/ledgerView";
import type { ReviewService } from "../../reviews/reviewService";
import { command, saveTypedText } from "../commands";
import { inertLabel, workspaceFolders } from "../files";
import { showSource } from "../showSource";
import type { Panels } from "../panel/panels";
import {
  FINDING_ICONS,
  labelOf,
  rangeOfFinding,
  SHOW_FINDING,
  type Findings,
} from "../source/findings";
import { rowCommand, treeRow, type Row } from "./treeRow";

const DECIDE = "docReview.decide";
const UNDO = "docReview.undoDecision";
const OUTCOME_ICONS = { passed: "pass", agent: "sync", person: "bell-dot", ended: "circle-slash" };
const REVIEWER_ICONS = { ran: "check", pending: "clock", "not-run": "warning", silent: "warning" };

export function ledgerRow(ledger: LedgerView): Row {
  const { id, asked, title, outcome, stale, reason } = ledger;
  const decision = (each: Decision): Row =>
    treeRow(
      `${id}/decide/${each.id}`,
      each.waiting || each.finding
        ? each.question
        : each.choices.map(({ label }) => label).join(" or "),
      each.waiting ? "question" : "law",
      {
        command: { title: "Decide", command: DECIDE, arguments: [id, ledger.revision, each] },
      },
    );
  const finding = (each: FindingView): Row =>
    treeRow(`${id}/${each.id}`, each.claim, FINDING_ICONS[each.weight], {
      description: asked ? labelOf(each) : `${labelOf(each)} · ${each.state}`,
      contextValue: asked ? "askedFinding" : "finding",
      command: { title: "Show", command: SHOW_FINDING, arguments: [id, each.id] },
    });
  const dismissed = (each: FindingView): Row =>
    treeRow(`${id}/${each.id}`, each.claim, "circle-slash", {
      description: "dismissed",
      contextValue: "dismissedFinding",
    });
  // One that a person asked for has ended only if a reviewer failed, and they must see why.
  const isOver = outcome === "passed" || (outcome === "ended" && !asked);
  const { Collapsed, Expanded } = vscode.TreeItemCollapsibleState;
  return treeRow(
    id,
    `${ledgerName(ledger)}: ${title}`,
    stale ? "history" : OUTCOME_ICONS[outcome],
    {
      description: verdictName(ledger),
      tooltip: reason,
      contextValue: asked && !asked.isRunning ? "asked" : undefined,
      collapsibleState: isOver ? Collapsed : Expanded,
      children: [
        ...ledger.decisions.filter(({ waiting }) => waiting).map(decision),
        ...(ledger.undoable ? [undoRow(ledger)] : []),
        ...ledgerFacts(ledger).map((fact, index) => treeRow(`${id}/fact/${index}`, fact, "info")),
        ...ledger.reviewers.map(({ name, status, why }) =>
          treeRow(`${id}/reviewer/${name}`, name, REVIEWER_ICONS[status], {
            description: inertLabel(
              [REVIEWER_STATUS_NAMES[status], why].filter(Boolean).join(": "),
            ),
            tooltip: why,
          }),
        ),
        ...ledger.findings.filter(({ active }) => active).map(finding),
        ...ledger.findings.filter(({ handled }) => handled === "dismissed").map(dismissed),
        ...ledger.decisions.filter(({ waiting }) => !waiting).map(decision),
      ],
    },
  );
}

function undoRow({ id, revision, undoable }: LedgerView): Row {
  return treeRow(`${id}/undo`, `Undo “${undoable}”`, "discard", {
    command: { title: "Undo", command: UNDO, arguments: [id, revision] },
  });
}

export function ledgerCommands(
  service: ReviewService,
  findings: Findings,
  panels: Panels,
): vscode.Disposable {
  const { ledgers } = service;
  const viewOf = (ledgerId?: string, id?: string): FindingView & { file: string } => {
    const found = findings.views
      .find((each) => each.id === ledgerId)
      ?.findings.find((each) => each.id === id);
    if (!found?.file) throw new Error("That finding names no file.");
    return { ...found, file: found.file };
  };
  const adopt = async (ledgerId: string, finding: string): Promise<void> => {
    const { file } = viewOf(ledgerId, finding);
    await adoptFinding((await panels.reviewFor(file)).live, ledgers, ledgerId, finding);
  };
  return vscode.Disposable.from(
    command(SHOW_FINDING, async (ledgerId: string, id: string) => {
      const finding = viewOf(ledgerId, id);
      await showSource(finding.file, undefined, rangeOfFinding(finding));
      if (isDocument(finding.file)) {
        const panel = await panels.present(
          await service.open(finding.file, workspaceFolders()),
          false,
        );
        return panel.showItem(`${ledgerId}/${id}`, true);
      }
      const words = inertLabel(
        [finding.claim, finding.evidence, finding.suggestion].filter(Boolean).join(" — "),
      );
      if (await vscode.window.showInformationMessage(words, "Make It My Comment"))
        await adopt(ledgerId, id);
    }),
    rowCommand("docReview.adoptFinding", ({ id }: Row) =>
      adopt(...(id.split("/") as [string, string])),
    ),
    command(
      DECIDE,
      async (ledgerId: string, revision: number, { id: decision, question, choices }: Decision) => {
        const choice = await vscode.window.showQuickPick(
          choices.map((each) => ({ ...each, detail: each.warning })),
          { title: inertLabel(question), ignoreFocusOut: true },
        );
        const text = choice?.asks
          ? await vscode.window.showInputBox({ prompt: choice.asks, ignoreFocusOut: true })
          : "";
        if (!choice || text === undefined) return;
        let seen = revision;
        const decide = (): Promise<void> =>
          ledgers
            .decide(ledgerId, { revision: seen, decision, action: choice.action, text })
            // The person is told that the review has moved on, so a retry is for its new state.
            .finally(() => (seen = ledgers.find(ledgerId).review.revision));
        await (text ? saveTypedText(text, decide) : decide());
      },
    ),
    command(UNDO, (ledgerId: string, revision: number) => ledgers.undo(ledgerId, revision)),
  );
}
