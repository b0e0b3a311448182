import { Ledger } from "../../agentReviews/engine/ledger";
import type { Standing } from "../../agentReviews/engine/policy";
import { ledgerAt } from "../../agentReviews/policies";
import type { ProtocolName } from "../../contract/protocols";

/** `askedView` says more. */
const WITH_THE_PERSON: Standing = {
  state: "asked",
  outcome: "person",
  reason: "A person asked for this review.",
  next: { say: "No agent has a part in it." },
};

/**
 * A protocol's own standing tells an agent what to do next, and may take Git to work out. A review
 * that a person asked for has no agent, so a host opens it with no standing, decision or report.
 */
export function askedLedgerAt(protocol: ProtocolName, folder: string): Ledger<unknown> {
  const { policy } = ledgerAt(protocol, folder);
  const unjudged = { standing: () => WITH_THE_PERSON, conclude: undefined, publish: () => "" };
  return new Ledger({ ...policy, ...unjudged }, folder);
}
