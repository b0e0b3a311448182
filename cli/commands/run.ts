/** The verb `run` of every protocol. It has a bundle of its own, so that the other verbs start faster. */
import { enterAskedReview } from "../../src/agentReviews/asked";
import type { ProtocolName } from "../../src/contract/protocols";
import { runProtocol } from "../protocols/protocolCommand";
import { runHelp } from "../protocols/runVerb";
import { runVerbOf } from "../run/runCommand";
import type { Runner } from "../run/runner";
import { changeRunner } from "../run/runners/change";
import { coldReadRunner } from "../run/runners/coldRead";
import { goldfishRunner } from "../run/runners/goldfish";
import { viewpointRunner } from "../run/runners/viewpoint";

const RUNNERS: Record<ProtocolName, Runner<unknown>> = {
  "cold-read": coldReadRunner,
  viewpoint: viewpointRunner,
  goldfish: goldfishRunner,
  change: changeRunner,
};

/** `args` begin with the protocol's name. */
export function run([name, ...args]: string[]): Promise<void> {
  enterAskedReview();
  const runner = RUNNERS[name as ProtocolName];
  const { protocol } = runner;
  const verbs = { ...protocol.verbs, [runHelp(protocol)]: runVerbOf(runner) };
  return runProtocol({ ...protocol, verbs }, args);
}
