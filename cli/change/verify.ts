/** `change verify` runs the project's checks, or takes the agent's word for them. */
import { carryApproval } from "../../src/agentReviews/change/start";
import type { ChangeSettings } from "../../src/agentReviews/change/state";
import * as steps from "../../src/agentReviews/change/steps";
import { SKILLS, step, type Verb } from "../protocols/protocol";
import { runChecks } from "../protocols/runChecks";
import { context, ledgerOf, repositoryFor } from "./subject";

export const verify: Verb<ChangeSettings> = (call) =>
  call.flag("check") ? verifyByChecks(call) : verifyAsClaimed(call);

const verifyAsClaimed: Verb<ChangeSettings> = async (call) => {
  const outcome = call.choice("outcome", ["passed", "failed"]);
  const evidence = call.optional("evidence") ? call.bytes("evidence") : undefined;
  await carryApproval(repositoryFor(call), !!outcome && !!evidence?.length, SKILLS);
  return step(ledgerOf, (draft) =>
    steps.verify(draft, { passed: outcome && outcome === "passed", evidence }, context(call)),
  )(call);
};

/** Checks can take minutes, so they run without the lock, and the files are compared again after. */
const verifyByChecks: Verb<ChangeSettings> = async (call) => {
  const checks = call.list("check");
  if (call.flag("outcome") || call.flag("evidence") || checks.some((each) => !each.trim()))
    throw call.misuse("Give either --check commands, or --outcome and --evidence.");
  call.caller.limits?.refuseToRun("a review's checks");
  await carryApproval(repositoryFor(call), true, SKILLS);
  const ledger = ledgerOf(call);
  const review = ledger.read();
  steps.assertMayVerify(review, context(call));
  const runs = await runChecks(checks, review.project);
  const evidence = Buffer.from(JSON.stringify(runs, null, 2));
  const passed = runs.every((each) => each.passed);
  return step(
    () => ledger,
    (draft) => steps.verify(draft, { passed, evidence, checks }, context(call)),
  )(call);
};
