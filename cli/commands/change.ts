import { join } from "node:path";
import { currentAsked } from "../../src/agentReviews/asked";
import { change } from "../../src/agentReviews/change/policy";
import type { StartRequest } from "../../src/agentReviews/change/settings";
import { startChange } from "../../src/agentReviews/change/start";
import type { ChangeSettings } from "../../src/agentReviews/change/state";
import * as steps from "../../src/agentReviews/change/steps";
import { ISOLATIONS } from "../../src/contract/stored/ledger";
import { isWithin } from "../../src/system/files/paths";
import { commit } from "../change/commit";
import { runGate } from "../change/gate";
import { installHooks, removeHooks } from "../change/hooks";
import { explainingObstacles, explainingRetry, gateReply } from "../change/refusals";
import { context, ledgerOf, repositoryFor } from "../change/subject";
import { verify } from "../change/verify";
import type { Call } from "../protocols/call";
import { SKILLS, step, type Protocol, type Verb } from "../protocols/protocol";
import { runProtocol } from "../protocols/protocolCommand";
import { submitStep } from "../protocols/submitStep";
import { ensureLauncher } from "../setup/launcher";

export function requestOf(call: Call): StartRequest {
  if (call.flag("base") !== call.flag("committed-only") && !currentAsked())
    throw call.misuse("--base and --committed-only go together.");
  return {
    ...{ base: call.optional("base"), judgment: call.flag("judgment") },
    policy: call.flag("policy") ? call.content("policy") : undefined,
    isolation: call.choice("isolation", ISOLATIONS) ?? "partial",
  };
}

const start: Verb<ChangeSettings> = (call) => {
  const request = requestOf(call);
  return startChange(repositoryFor(call), request, SKILLS);
};

const hooks: Verb<ChangeSettings> = async (call) => {
  const repository = repositoryFor(call);
  if (!call.flag("undo")) await ensureLauncher();
  const [state, paths] = call.flag("undo")
    ? ["removed", removeHooks(repository)]
    : ["installed", installHooks(repository)];
  const isInTree =
    isWithin(repository.top, repository.hooks) &&
    !isWithin(join(repository.top, ".git"), repository.hooks);
  const next_step =
    isInTree && !call.flag("undo")
      ? "These hooks are in the work tree, so they serve only this one, and count as a change unless Git ignores them. They name this machine's launcher: do not commit them."
      : "Nothing more is needed.";
  return { reply: { status: state, state, paths, next_step } };
};

export const protocol: Protocol<ChangeSettings> = {
  policy: change,
  tool: "change_review",
  subject: "[--review <id>]",
  inputs: ["file", "policy", "evidence"],
  shellOnly: ["commit", "install-hooks"],
  ledgerOf,
  verbs: {
    "start [--base <ref>] [--committed-only] [--policy <file>] [--judgment] [--isolation <full|partial|none>]":
      explainingObstacles(start),
    "submit --reviewer <name> --file <result.json> [--round <n>] [--review <id>]": explainingRetry(
      submitStep(ledgerOf, (draft, reply, noteAttempt, call) =>
        steps.submit(draft, reply, noteAttempt, context(call)),
      ),
    ),
    "not-run --reviewer <name> --why <text> [--review <id>]": step(ledgerOf, (draft, call) =>
      steps.reviewerFailed(draft, call.text("reviewer"), call.text("why")),
    ),
    "forecast --lines <n>": explainingObstacles(
      step(ledgerOf, (draft, call) =>
        steps.forecast(draft, call.number("lines") ?? 0, context(call)),
      ),
    ),
    corrected: step(ledgerOf, (draft, call) => steps.corrected(draft, context(call)), {
      repeatable: false,
    }),
    "verify [--check <command>]... [--evidence <file>] [--outcome <passed|failed>]":
      explainingObstacles(verify),
    "gate <gate> [--remote <name>] [--stdin] [--base <branch>] [--tag <name>] [--major] [--post-incident] [--new-risk]":
      (call) => Promise.resolve(gateReply(runGate(call), call)),
    "commit -- <git commit arguments>": (call) =>
      Promise.resolve(gateReply(commit(repositoryFor(call), call.rest), call)),
    "install-hooks [--undo]": hooks,
  },
};

export function run(args: string[]): Promise<void> {
  return runProtocol(protocol, args);
}
