import { existsSync, readFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { currentAsked } from "../../src/agentReviews/asked";
import { foldersIn } from "../../src/agentReviews/engine/directory";
import { Ledger } from "../../src/agentReviews/engine/ledger";
import { ensure } from "../../src/agentReviews/engine/policy";
import { markNotRun, requireFinding } from "../../src/agentReviews/engine/rounds";
import { linkToFix, openFix } from "../../src/agentReviews/viewpoint/findings";
import { viewpoint } from "../../src/agentReviews/viewpoint/policy";
import {
  settingsFor,
  locateArtifact,
  oneViewpoint,
} from "../../src/agentReviews/viewpoint/settings";
import {
  artifactOf,
  isOver,
  phaseOf,
  REVIEWER,
  type CheckRun,
  type Viewpoint,
  type ViewpointSettings,
} from "../../src/agentReviews/viewpoint/state";
import * as steps from "../../src/agentReviews/viewpoint/steps";
import { keepSurroundings } from "../../src/agentReviews/viewpoint/surroundings";
import { hasCode } from "../../src/common/errors";
import { ISOLATIONS } from "../../src/contract/stored/ledger";
import { writeRefusal } from "../hosts/sandbox";
import type { Call } from "../protocols/call";
import { SKILLS, step, type Protocol, type Verb } from "../protocols/protocol";
import { runProtocol } from "../protocols/protocolCommand";
import { runChecks } from "../protocols/runChecks";

const ARTIFACT = "<artifact> [--viewpoint <name>]";
const DEFAULT_BUDGET = 5;

function ledgerOf(call: Call): Ledger<ViewpointSettings> {
  const { cwd, limits } = call.caller;
  const { project, prefix } = locateArtifact(call.text("artifact"), cwd);
  limits?.checkPath(project);
  const ledger = new Ledger(viewpoint, folderOf(call, prefix));
  limits?.checkLedger(ledger, project);
  if (limits && ledger.exists) limits.checkWrite(join(project, ledger.read().settings.report));
  return ledger;
}

function folderOf(call: Call, prefix: string): string {
  const asked = currentAsked();
  if (asked) return join(asked, "viewpoint");
  if (call.flag("viewpoint")) return prefix + oneViewpoint(call.list("viewpoint"));
  const [folder = prefix, another] = foldersIn(dirname(prefix)).filter((each) =>
    each.startsWith(prefix),
  );
  if (another) throw call.misuse("This artifact has several reviews, so name the --viewpoint.");
  return folder;
}

function checksOf({ settings, project }: Viewpoint, { caller }: Call): Promise<CheckRun[]> {
  if (settings.checks.length > 0) caller.limits?.refuseToRun("a review's checks");
  return runChecks(settings.checks, project);
}

/** A file of that name comes first, and then one of the skill's own charters. */
function charterOf(call: Call): string {
  try {
    return call.content("charter");
  } catch (error) {
    const name = /^(?:charters[/\\])?([a-z]+)(?:\.md)?$/i.exec(call.text("charter"))?.[1];
    const ours = join(SKILLS, "viewpoint-review", "charters", `${name?.toLowerCase()}.md`);
    if (!hasCode(error, "not_found") || !name || !existsSync(ours)) throw error;
    return readFileSync(ours, "utf8");
  }
}

function writeCheckOf({ caller }: Call): (file: string) => void {
  return (file) => caller.limits?.checkWrite(file);
}

/**
 * Checks can take minutes, so `start`, `round` and `fixed` run them without holding the lock. The
 * step that stores the results then checks the review's state again.
 */
const start: Verb<ViewpointSettings> = async (call) => {
  const { cwd, limits } = call.caller;
  const located = locateArtifact(call.text("artifact"), cwd);
  limits?.checkPath(located.project);
  // Checked first, since a sandbox would otherwise look like an artifact that cannot be repaired.
  const refusal = writeRefusal(located.project);
  if (refusal) throw refusal;
  const report = call.optional("report");
  const settings = settingsFor(located, {
    viewpoint: oneViewpoint(call.list("viewpoint")),
    charter: call.flag("charter") ? charterOf(call) : undefined,
    checks: call.list("check"),
    budget: call.number("budget", 1) ?? DEFAULT_BUDGET,
    report: report && resolve(cwd, report),
  });
  limits?.checkWrite(join(located.project, settings.report));
  const ledger = ledgerOf(call);
  if (ledger.exists) {
    const earlier = ledger.read();
    const phase = phaseOf(earlier);
    const isSame =
      JSON.stringify({ ...earlier.settings, ignored: [] }) ===
      JSON.stringify({ ...settings, ignored: [] });
    const isDone = isOver(phase) || (!isSame && phase.name === "quiet");
    ensure(
      isSame || isDone,
      "VP2",
      "A review from this viewpoint is under way, with other settings. Its charter, checks and budget are fixed.",
    );
    if (isDone) await ledger.archive(() => undefined);
  }
  const review = await ledger.begin(located.project, (draft) =>
    steps.takeBaseline(draft, settings),
  );
  // Where the checks may not run, they wait for the first round, which the command then takes.
  if (steps.lastChecked(review) || (limits && review.settings.checks.length > 0)) return review;
  const checks = await checksOf(review, call);
  return ledger.step({}, (draft) => steps.recordChecks(draft, checks));
};

const round: Verb<ViewpointSettings> = async (call) => {
  const ledger = ledgerOf(call);
  const review = ledger.read();
  const request = {
    ...{
      reviewer: call.text("reviewer"),
      family: call.text("family"),
      fixerFamily: call.text("fixer-family"),
    },
    isolation: call.choice("isolation", ISOLATIONS) ?? "partial",
  };
  steps.assertMayCycle(review, request);
  const isChecked = steps.lastChecked(review)?.hash === artifactOf(review).hash;
  const checks = isChecked ? undefined : await checksOf(review, call);
  return ledger.step({ revision: call.number("revision") }, (draft) =>
    steps.startCycle(draft, request, checks, SKILLS),
  );
};

const fix: Verb<ViewpointSettings> = (call) => {
  const surroundings = keepSurroundings(ledgerOf(call).read());
  return step(ledgerOf, (draft) => openFix(draft, call.text("finding"), surroundings))(call);
};

/** The code that finds a fix's own edit is slow to load, so only these two steps load it. */
const unresolved: Verb<ViewpointSettings> = async (call) => {
  const { giveUp } = await import("../../src/agentReviews/viewpoint/fixes");
  return step(ledgerOf, (draft) =>
    giveUp(draft, call.text("finding"), call.text("why"), writeCheckOf(call)),
  )(call);
};

const fixed: Verb<ViewpointSettings> = async (call) => {
  const fixes = await import("../../src/agentReviews/viewpoint/fixes");
  const [ledger, id] = [ledgerOf(call), call.text("finding")];
  const review = ledger.read();
  const { state } = requireFinding(review, id);
  const isClosed = state === "fixed" || state === "unresolved";
  const attempt = isClosed ? undefined : fixes.claimedAttempt(review, id);
  const checks = attempt ? await checksOf(review, call) : [];
  // A retry is answered by the step, without coming this far.
  return step(ledgerOf, (draft) => {
    ensure(attempt, "VP6", `${id} is already ${state}.`);
    fixes.closeFix(draft, attempt, checks, writeCheckOf(call));
  })(call);
};

export const protocol: Protocol<ViewpointSettings> = {
  policy: viewpoint,
  tool: "viewpoint_review",
  subject: ARTIFACT,
  inputs: ["file", "charter"],
  ledgerOf,
  verbs: {
    "start <artifact> [--viewpoint <name>]... [--charter <file>] [--check <command>]... [--budget <cycles>] [--report <file>]":
      start,
    [`round ${ARTIFACT} --reviewer <id> --family <model family> --fixer-family <yours> [--isolation <full|partial>]`]:
      round,
    [`submit ${ARTIFACT} --file <result.json> [--round <n>]`]: step(ledgerOf, (draft, call, text) =>
      steps.storeFindings(draft, text, call.number("round")),
    ),
    [`not-run ${ARTIFACT} --why <text>`]: step(ledgerOf, (draft, call) =>
      markNotRun(draft, REVIEWER, call.text("why")),
    ),
    [`fix ${ARTIFACT} <finding>`]: fix,
    [`fixed ${ARTIFACT} <finding>`]: fixed,
    [`unresolved ${ARTIFACT} <finding> --why <text>`]: unresolved,
    [`link ${ARTIFACT} <finding> --repeats <finding>`]: step(ledgerOf, (draft, call) =>
      linkToFix(draft, call.text("finding"), call.text("repeats")),
    ),
  },
};

export function run(args: string[]): Promise<void> {
  return runProtocol(protocol, args);
}
