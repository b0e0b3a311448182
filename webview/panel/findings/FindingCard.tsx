import type { VNode } from "preact";
import { titleOf } from "../../../src/common/urls";
import type { FindingView } from "../../../src/contract/panel/ledgerViews";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { ListItem } from "../ui/ListItem";
import { memoByValue } from "../ui/memoByValue";
import { Tag } from "../ui/Tag";
import { markIdOf, type Findings } from "./findings";

const ICONS = { error: "error", warning: "warning", note: "info" } as const;
const HANDLING_NAMES = { dismissed: "Dismissed", adopted: "Made your comment" };

interface FindingCardProps {
  ledgerId: string;
  finding: FindingView;
  /** The person asked for its review, so it is theirs to dismiss. */
  isAsked: boolean;
  findings: Findings;
}

export const FindingCard = memoByValue(Card, ({ ledgerId, finding }) => [
  ledgerId,
  { ...finding, placement: null },
]);

function Card({ ledgerId, finding, isAsked, findings }: FindingCardProps): VNode {
  const { id, active, weight, severity, claim, location, suggestion, file, range } = finding;
  // The same item in both forms, so that the focus goes from Dismiss to Undo and back.
  if (finding.handled)
    return (
      <ListItem class="card removed" data-item={markIdOf(ledgerId, id)}>
        <span class="hint" title={claim}>
          {HANDLING_NAMES[finding.handled]}: {claim}
        </span>
        <Button class="link" once onClick={() => findings.dismiss(ledgerId, [id], true)}>
          {finding.handled === "dismissed" ? "Undo" : "Reopen"}
        </Button>
      </ListItem>
    );
  const place = file && range && `${titleOf(file)}:${range.line}`;
  const details = [
    !place && location && `At: ${location}`,
    finding.evidence,
    suggestion && `Suggestion: ${suggestion}`,
    ...finding.history,
  ];
  return (
    <ListItem class={`finding ${active ? weight : "closed"}`} data-item={markIdOf(ledgerId, id)}>
      <div class="row">
        <Icon name={active ? ICONS[weight] : "check"} />
        {severity && <strong>{severity}</strong>}
        <span class="hint" title={id}>
          {finding.reviewer}
        </span>
        {place &&
          (findings.canRevealSource ? (
            <Button class="link line" onClick={() => findings.revealSource(ledgerId, id)}>
              {place}
            </Button>
          ) : (
            <span class="line">{place}</span>
          ))}
      </div>
      {place ? (
        <Button class="change" onClick={() => findings.show(ledgerId, finding)}>
          {claim}
        </Button>
      ) : (
        <p>{claim}</p>
      )}
      {details.map((text) => text && <p class="landing">{text}</p>)}
      <div class="row tags">
        {!(isAsked && active) && <Tag>{finding.state}</Tag>}
        <span class="hint" />
        {isAsked && active && (
          <Button class="link" once onClick={() => findings.dismiss(ledgerId, [id])}>
            Dismiss
          </Button>
        )}
        <Button class="link" once onClick={() => findings.turnIntoComment(ledgerId, id)}>
          Make it my comment
        </Button>
      </div>
    </ListItem>
  );
}
