import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import type { LedgerView } from "../../../src/contract/panel/ledgerViews";
import {
  ledgerFacts,
  ledgerName,
  REVIEWER_STATUS_NAMES,
  verdictName,
} from "../../../src/feedback/labels";
import { plural } from "../../../src/feedback/words";
import { Button } from "../ui/Button";
import { Tag, type Tone } from "../ui/Tag";
import { DecisionCard } from "./DecisionCard";
import type { Decisions } from "./decisions";
import { FindingCard } from "./FindingCard";
import type { Findings } from "./findings";

interface AgentReviewProps {
  ledger: LedgerView;
  decisions: Decisions;
  findings: Findings;
  /** The review is about to go, with the button that has the focus. */
  onCleared: () => void;
}

/** The list items of one agent-run review: its summary, its optional decisions and its findings. */
export function AgentReview({ ledger, decisions, findings, onCleared }: AgentReviewProps): VNode {
  const [showsClosed, setShowsClosed] = useState(false);
  // One that the person has dealt with keeps its place, where it can be taken back.
  const listed = ledger.findings.filter(({ active, handled }) => active || handled);
  const closed = ledger.findings.filter(({ active, handled }) => !active && !handled);
  const open = listed.filter(({ active }) => active).map(({ id }) => id);
  const putAway = (): void => {
    if (open.length > 0) return findings.dismiss(ledger.id, open);
    findings.clear(ledger.id);
    onCleared();
  };
  return (
    <>
      <Summary ledger={ledger}>
        {closed.length > 0 && (
          <Button class="link" onClick={() => setShowsClosed(!showsClosed)}>
            {showsClosed ? "Hide" : "Show"} {plural(closed.length, "closed finding")}
          </Button>
        )}
        {ledger.asked && !ledger.asked.isRunning && (
          <Button class="link actions" once onClick={putAway}>
            {open.length > 0 ? "Dismiss all" : "Clear"}
          </Button>
        )}
      </Summary>
      {ledger.decisions
        .filter(({ waiting }) => !waiting)
        .map((decision) => (
          <DecisionCard
            key={decision.id}
            ledger={ledger}
            decision={decision}
            decisions={decisions}
          />
        ))}
      {(showsClosed ? [...listed, ...closed] : listed).map((finding) => (
        <FindingCard
          key={finding.id}
          ledgerId={ledger.id}
          finding={finding}
          isAsked={Boolean(ledger.asked)}
          findings={findings}
        />
      ))}
    </>
  );
}

function Summary({ ledger, children }: { ledger: LedgerView; children: ComponentChildren }): VNode {
  const { title, reason, reviewers } = ledger;
  return (
    <li class="ledger">
      <div class="row">
        <strong>{ledgerName(ledger)}</strong>
        <span class="hint" title={title}>
          {title}
        </span>
        <Tag tone={toneOf(ledger)}>{verdictName(ledger)}</Tag>
      </div>
      <p>{reason}</p>
      <p class="landing">{ledgerFacts(ledger).join(" · ")}</p>
      {reviewers.map(
        ({ name, why }) =>
          why && (
            <p key={name} class="landing">
              {name}: {why}
            </p>
          ),
      )}
      <div class="tags">
        {reviewers.map(({ name, status }) => (
          <Tag key={name} tone={status === "not-run" || status === "silent" ? "warning" : "plain"}>
            {name}: {REVIEWER_STATUS_NAMES[status]}
          </Tag>
        ))}
        {children}
      </div>
    </li>
  );
}

function toneOf({ stale, outcome }: LedgerView): Tone {
  if (stale || outcome === "person" || outcome === "ended") return "warning";
  return outcome === "passed" ? "good" : "plain";
}
