import { join } from "node:path";
import { currentAsked } from "../../src/agentReviews/asked";
import { STATE_FOLDER, stateProject } from "../../src/agentReviews/engine/directory";
import { Ledger } from "../../src/agentReviews/engine/ledger";
import { ensure } from "../../src/agentReviews/engine/policy";
import { markNotRun } from "../../src/agentReviews/engine/rounds";
import { goldfish } from "../../src/agentReviews/goldfish/policy";
import { PRESETS, setupFor, type Setup } from "../../src/agentReviews/goldfish/presets";
import { configure, startRound, submit } from "../../src/agentReviews/goldfish/rounds";
import { ISOLATIONS } from "../../src/contract/stored/ledger";
import type { Call } from "../protocols/call";
import { answerVerbs } from "../protocols/goldfishAnswers";
import { SKILLS, step, type Protocol, type Verb } from "../protocols/protocol";
import { runProtocol } from "../protocols/protocolCommand";
import { submitStep } from "../protocols/submitStep";

function projectOf({ caller: { cwd } }: Call): string {
  return stateProject(cwd) ?? cwd;
}

/**
 * The review's name, in lower case because it names a folder. `init` is another name for `spec`,
 * since the two review the same documents.
 */
function nameOf(call: Call): string {
  const name = call.text("name").toLowerCase();
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_-]{0,63}$/u.test(name) || name === "archive") {
    throw call.misuse("A review's name is up to 64 letters, digits and hyphens, such as spec.");
  }
  return name === "init" ? "spec" : name;
}

function ledgerOf(call: Call): Ledger<Setup> {
  const project = projectOf(call);
  const state = currentAsked() ?? join(project, STATE_FOLDER);
  const ledger = new Ledger(goldfish, join(state, "goldfish", nameOf(call)));
  call.caller.limits?.checkLedger(ledger, project);
  return ledger;
}

export function setupOf(call: Call): Setup {
  const preset = call.choice("preset", Object.keys(PRESETS));
  const reviewers = call
    .text("reviewers")
    .split(/[\s,]+/)
    .filter(Boolean);
  const documents = [...call.list("doc"), ...call.list("more")];
  if (!preset && (documents.length === 0 || reviewers.length === 0))
    throw call.misuse("Give a --preset, or --doc and --reviewers.");
  const modes = { autonomous: call.flag("autonomous"), thorough: call.flag("thorough") };
  return setupFor(projectOf(call), {
    cwd: call.caller.cwd,
    name: nameOf(call),
    preset,
    documents,
    reviewers,
    ...modes,
  });
}

const start: Verb<Setup> = (call) => {
  const [ledger, settings] = [ledgerOf(call), setupOf(call)];
  return ledger.begin(projectOf(call), (draft) => configure(draft, settings));
};

const archive: Verb<Setup> = async (call) => {
  const archived = await ledgerOf(call).archive((review) =>
    ensure(
      goldfish.standing(review).outcome !== "person",
      "GF13",
      "A decision waits for a person, so this history cannot be set aside.",
    ),
  );
  return {
    reply: {
      status: "archived",
      state: "archived",
      archived,
      next_step: "To review afresh, start it again.",
    },
  };
};

export const protocol: Protocol<Setup> = {
  policy: goldfish,
  tool: "goldfish",
  subject: "<name>",
  inputs: ["file"],
  ledgerOf,
  verbs: {
    "start <name> [--preset <preset>] [--doc <path>]... [<more>]... [--reviewers <a,b>] [--autonomous] [--thorough]":
      start,
    "round <name> [--isolation <full|partial>]": step(
      ledgerOf,
      (draft, call) => startRound(draft, call.choice("isolation", ISOLATIONS), SKILLS),
      { repeatable: false },
    ),
    "submit <name> --reviewer <reviewer> --file <result.json> [--round <n>]": submitStep(
      ledgerOf,
      submit,
    ),
    "not-run <name> --reviewer <reviewer> --why <text>": step(ledgerOf, (draft, call) =>
      markNotRun(draft, call.text("reviewer"), call.text("why")),
    ),
    ...answerVerbs(ledgerOf),
    "archive <name>": archive,
  },
};

export function run(args: string[]): Promise<void> {
  return runProtocol(protocol, args);
}
