import { askedFolderOf } from "../../agentReviews/asked";
import { asText, readBytes } from "../../agentReviews/engine/copies";
import { historyOf } from "../../agentReviews/engine/markdown";
import { requireFinding } from "../../agentReviews/engine/rounds";
import type { FindingView, LedgerView } from "../../contract/panel/ledgerViews";
import { revisionOf, type SourceDocument } from "../../documents/document";
import { askedView } from "../asking/askedView";
import type { FreshReviewers } from "../asking/freshReviewers";
import { markFindings } from "../asking/handling";
import { roundsSent } from "../batches";
import type { LiveReview } from "../liveReview";
import { commentOnSource } from "../places/fromSource";
import type { FindingPlaces } from "./findingPlaces";
import type { Ledgers, OpenLedger } from "./ledgers";
import { isolationView, reviewerViews } from "./reviewerViews";

interface ShownPage {
  file: string;
  document?: SourceDocument;
}

/** `shown` is the page on screen, if there is one. */
export function ledgerView(open: OpenLedger, fresh: FreshReviewers, shown?: ShownPage): LedgerView {
  const view = protocolView(open, fresh.ledgers.places, shown);
  const folder = askedFolderOf(open.review.folder);
  return folder ? askedView(view, open, { folder, isRunning: fresh.isRunning(folder) }) : view;
}

function protocolView(
  { id, ledger: { policy }, review, standing }: OpenLedger,
  places: FindingPlaces,
  shown?: ShownPage,
): LedgerView {
  const { state, outcome, reason, stale = false, summary = [], decisions = [] } = standing;
  const findings = review.findings.map((finding): FindingView => {
    const { id, reviewer, severity, state, location, claim, evidence, suggestion } = finding;
    const weight = policy.weigh(finding, review);
    const place = places.of(review, finding);
    return {
      ...{ id, reviewer, severity, state, location, claim, evidence, suggestion },
      ...{ weight: weight ?? "note", active: weight !== undefined, history: historyOf(finding) },
      file: place?.file ?? null,
      range: place?.found?.range ?? null,
      placement:
        weight && shown && shown.file === place?.file
          ? places.onPage(review, finding, shown.document)
          : null,
    };
  });
  return {
    ...{ id, protocol: policy.name, title: policy.title(review), revision: review.revision },
    ...{ state, outcome, reason, stale, summary, decisions, findings },
    undoable: review.lastChoice,
    round: review.rounds.length,
    isolation: review.round && isolationView(review.round),
    reviewers: review.round ? reviewerViews(review.round) : [],
  };
}

/**
 * Makes a finding a comment of the person's own, which they can reword and send like any other.
 * Answers with the comment's id, which is the same if this is done twice in one round.
 */
export async function adoptFinding(
  live: LiveReview,
  ledgers: Ledgers,
  ledgerId: string,
  findingId: string,
): Promise<string> {
  const { review, subjects } = ledgers.find(ledgerId);
  const id = `c_${revisionOf(`${ledgerId}/${findingId}/${roundsSent(live.review)}`).slice(0, 10)}`;
  const finding = requireFinding(review, findingId);
  const place = ledgers.places.of(review, finding);
  const file = place?.file ?? subjects[0] ?? live.review.target;
  // A change may have deleted the file.
  const text = place?.document?.text ?? asText(readBytes(file) ?? Buffer.alloc(0));
  const span = place?.found?.span ?? { start: 0, end: 0 };
  const where = !place?.found && finding.location && `At: ${finding.location}`;
  const feedback = [finding.claim, finding.suggestion, where].filter(Boolean).join("\n\n");
  await commentOnSource(live, { id, file, text, span, feedback });
  if (askedFolderOf(review.folder)) await markFindings(ledgers, ledgerId, [findingId], "adopted");
  return id;
}
