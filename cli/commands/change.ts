import { join } from "node:path";
import { change } from "../../src/agentReviews/change/policy";
import { Repository } from "../../src/agentReviews/change/repository";
import { foldersOf, nextFolder } from "../../src/agentReviews/change/reviews";
import { startChange } from "../../src/agentReviews/change/start";
import type { ChangeSettings } from "../../src/agentReviews/change/state";
import * as steps from "../../src/agentReviews/change/steps";
import { readBytes } from "../../src/agentReviews/engine/copies";
import { Ledger } from "../../src/agentReviews/engine/ledger";
import { ReviewError } from "../../src/common/errors";
import { ISOLATIONS } from "../../src/contract/stored/ledger";
import { isWithin } from "../../src/system/files/paths";
import { commit } from "../change/commit";
import { gateReply, runGate } from "../change/gate";
import { installHooks, removeHooks } from "../change/hooks";
import { runProtocol, SKILLS, step, type Verb } from "../protocols/protocolCommand";
import { ensureLauncher } from "../setup/launcher";

let opened: Repository | undefined;

function context(): steps.Context {
  return { repository: (opened ??= new Repository(process.cwd())), skills: SKILLS };
}

/** The newest review of this work tree. */
function ledgerOf(): Ledger<ChangeSettings> {
  const { repository } = context();
  return new Ledger(change, foldersOf(repository, true)[0] ?? nextFolder(repository));
}

const start: Verb<ChangeSettings> = (call) => {
  if (call.flag("base") !== call.flag("committed-only"))
    throw call.misuse("--base and --committed-only go together.");
  const request = {
    ...{ base: call.optional("base"), judgment: call.flag("judgment") },
    policy: call.flag("policy") ? call.content("policy") : undefined,
    isolation: call.choice("isolation", ISOLATIONS) ?? "partial",
  };
  return startChange(context().repository, request, SKILLS);
};

const verify: Verb<ChangeSettings> = step(ledgerOf, (draft, call) => {
  const [outcome, file] = [call.choice("outcome", ["passed", "failed"]), call.optional("evidence")];
  const evidence = file === undefined ? undefined : readBytes(file);
  if (file && !evidence)
    throw new ReviewError("not_found", `${file} is not a file. Check the path of --evidence.`);
  steps.verify(draft, outcome && outcome === "passed", evidence, context());
});

const hooks: Verb<ChangeSettings> = async (call) => {
  const { repository } = context();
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

export function run(args: string[]): Promise<void> {
  return runProtocol(
    {
      policy: change,
      subject: "",
      ledgerOf,
      verbs: {
        "start [--base <ref>] [--committed-only] [--policy <file>] [--judgment] [--isolation <full|partial|none>]":
          start,
        "submit --reviewer <name> --file <result.json> [--round <n>]": step(
          ledgerOf,
          (draft, call, text) =>
            steps.submit(draft, call.text("reviewer"), text, call.number("round"), context()),
        ),
        "not-run --reviewer <name> --why <text>": step(ledgerOf, (draft, call) =>
          steps.reviewerFailed(draft, call.text("reviewer"), call.text("why")),
        ),
        "forecast --lines <n>": step(ledgerOf, (draft, call) =>
          steps.forecast(draft, call.number("lines") ?? 0, context()),
        ),
        corrected: step(ledgerOf, (draft) => steps.corrected(draft, context()), {
          repeatable: false,
        }),
        "verify [--evidence <file>] [--outcome <passed|failed>]": verify,
        "gate <gate> [--remote <name>] [--stdin] [--base <branch>] [--tag <name>] [--major] [--post-incident] [--new-risk]":
          (call) => Promise.resolve(gateReply(runGate(call))),
        "commit -- <git commit arguments>": (call) =>
          Promise.resolve(gateReply(commit(context().repository, call.rest))),
        "install-hooks [--undo]": hooks,
      },
    },
    args,
  );
}
