/** Describes a review that a person asked for by what its reviewers and the person have done. */
import { titleOf } from "../../common/urls";
import type { FindingView, LedgerView, ReviewerView } from "../../contract/panel/ledgerViews";
import { listOf, plural } from "../../feedback/words";
import { hashOf } from "../../system/files/hashOf";
import type { OpenLedger } from "../findings/ledgers";
import { isolationView, reviewerViews } from "../findings/reviewerViews";
import { hasResults, readAsked } from "./askedReviews";
import { handlingsOf } from "./handling";

type Verdict = Pick<LedgerView, "state" | "outcome" | "reason">;

interface Facts {
  name: string;
  title?: string;
  hasChanged: boolean;
}

/** A ledger is opened anew whenever it or one of its files changes. */
const knownFacts = new WeakMap<OpenLedger, Facts>();

export function askedView(
  view: LedgerView,
  open: OpenLedger,
  { folder, isRunning }: { folder: string; isRunning: boolean },
): LedgerView {
  const { review } = open;
  const { name, title = view.title, hasChanged } = factsOf(open, folder);
  const handlings = handlingsOf(review);
  const findings = view.findings.map((finding): FindingView => {
    const handled = handlings.get(finding.id);
    return handled ? { ...finding, handled, active: false, placement: null } : finding;
  });
  const reviewers = review.rounds
    .flatMap(reviewerViews)
    .map((reviewer): ReviewerView =>
      reviewer.status === "pending" && !isRunning ? { ...reviewer, status: "silent" } : reviewer,
    );
  const verdict = verdictOf(reviewers, findings, isRunning);
  const stale = hasChanged && !isRunning;
  const { score } = review.round?.reviewers[0]?.details ?? {};
  return {
    ...{ ...view, ...verdict, title, findings, reviewers, stale },
    reason: `${stale ? "The text has changed since it was read. " : ""}${verdict.reason}`,
    isolation: review.rounds[0] && isolationView(review.rounds[0]),
    summary: typeof score === "number" ? [`Score ${score}/10`] : [],
    ...{ asked: { name, isRunning }, round: 0 },
  };
}

function factsOf(open: OpenLedger, folder: string): Facts {
  const known = knownFacts.get(open);
  if (known) return known;
  const asked = readAsked(folder);
  const files = Object.entries(asked?.files ?? {});
  const facts = {
    name: asked?.title ?? open.ledger.policy.name,
    title: asked && titleOf(asked.target),
    // Without its record, nothing says that the verdict still holds.
    hasChanged:
      hasResults(open.review) && (!asked || files.some(([file, hash]) => hashOf(file) !== hash)),
  };
  knownFacts.set(open, facts);
  return facts;
}

function verdictOf(
  reviewers: ReviewerView[],
  findings: FindingView[],
  isRunning: boolean,
): Verdict {
  const open = findings.filter(({ active }) => active).length;
  const left =
    open > 0
      ? `${plural(open, "finding waits", "findings wait")} for you.`
      : "No finding is left open.";
  if (isRunning) {
    const reason = "Findings appear as each reviewer reports.";
    return { state: "reading", outcome: "agent", reason };
  }
  const absent = reviewers.filter(({ status }) => status !== "ran").map(({ name }) => name);
  if (absent.length === reviewers.length)
    return { state: "not read", outcome: "ended", reason: "No reviewer has reported." };
  if (absent.length > 0) {
    const reason = `There is no report from ${listOf(absent)}. ${findings.length > 0 ? left : ""}`;
    return { state: "incomplete", outcome: "ended", reason: reason.trim() };
  }
  if (findings.length === 0)
    return { state: "nothing found", outcome: "passed", reason: "No reviewer raised a finding." };
  return open > 0
    ? { state: `${open} open`, outcome: "person", reason: left }
    : { state: "none open", outcome: "passed", reason: left };
}
