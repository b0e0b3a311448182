import { dirname } from "node:path";
import { foldersIn } from "../../src/agentReviews/engine/directory";
import { Ledger } from "../../src/agentReviews/engine/ledger";
import { ensure } from "../../src/agentReviews/engine/policy";
import { markNotRun, requireFinding } from "../../src/agentReviews/engine/rounds";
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
  type ViewpointSettings,
} from "../../src/agentReviews/viewpoint/state";
import * as steps from "../../src/agentReviews/viewpoint/steps";
import { ISOLATIONS } from "../../src/contract/stored/ledger";
import type { Call } from "../protocols/call";
import { runProtocol, SKILLS, step, type Verb } from "../protocols/protocolCommand";
import { runChecks } from "../protocols/runChecks";

const ARTIFACT = "<artifact> [--viewpoint <name>]";
const DEFAULT_BUDGET = 5;

function ledgerOf(call: Call): Ledger<ViewpointSettings> {
  const { prefix } = locateArtifact(call.text("artifact"));
  if (call.flag("viewpoint"))
    return new Ledger(viewpoint, prefix + oneViewpoint(call.list("viewpoint")));
  const [folder = prefix, another] = foldersIn(dirname(prefix)).filter((each) =>
    each.startsWith(prefix),
  );
  if (another) throw call.misuse("This artifact has several reviews, so name the --viewpoint.");
  return new Ledger(viewpoint, folder);
}

/**
 * Checks can take minutes, so `start`, `round` and `fixed` run them without holding the lock. The
 * step that stores the results then checks the review's state again.
 */
const start: Verb<ViewpointSettings> = async (call) => {
  const located = locateArtifact(call.text("artifact"));
  const settings = settingsFor(located, {
    viewpoint: oneViewpoint(call.list("viewpoint")),
    charter: call.flag("charter") ? call.content("charter") : undefined,
    checks: call.list("check"),
    budget: call.number("budget", 1) ?? DEFAULT_BUDGET,
    report: call.optional("report"),
  });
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
  if (steps.lastChecked(review)) return review;
  const checks = await runChecks(settings.checks, review.project);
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
  const checks = isChecked ? undefined : await runChecks(review.settings.checks, review.project);
  return ledger.step({ revision: call.number("revision") }, (draft) =>
    steps.startCycle(draft, request, checks, SKILLS),
  );
};

const fixed: Verb<ViewpointSettings> = async (call) => {
  const [ledger, id] = [ledgerOf(call), call.text("finding")];
  const review = ledger.read();
  const isClosed = ["fixed", "unresolved"].includes(requireFinding(review, id).state);
  const problem = isClosed ? undefined : steps.reasonToRevert(review, id);
  const checks = isClosed || problem ? [] : await runChecks(review.settings.checks, review.project);
  return step(ledgerOf, (draft) => steps.closeFix(draft, id, checks, problem))(call);
};

export function run(args: string[]): Promise<void> {
  return runProtocol(
    {
      policy: viewpoint,
      subject: ARTIFACT,
      ledgerOf,
      verbs: {
        "start <artifact> [--viewpoint <name>]... [--charter <file>] [--check <command>]... [--budget <cycles>] [--report <file>]":
          start,
        [`round ${ARTIFACT} --reviewer <id> --family <model family> --fixer-family <yours> [--isolation <full|partial>]`]:
          round,
        [`submit ${ARTIFACT} --file <result.json> [--round <n>]`]: step(
          ledgerOf,
          (draft, call, text) => steps.storeFindings(draft, text, call.number("round")),
        ),
        [`not-run ${ARTIFACT} --why <text>`]: step(ledgerOf, (draft, call) =>
          markNotRun(draft, REVIEWER, call.text("why")),
        ),
        [`fix ${ARTIFACT} <finding>`]: step(ledgerOf, (draft, call) =>
          steps.openFix(draft, call.text("finding")),
        ),
        [`fixed ${ARTIFACT} <finding>`]: fixed,
        [`unresolved ${ARTIFACT} <finding> --why <text>`]: step(ledgerOf, (draft, call) =>
          steps.giveUp(draft, call.text("finding"), call.text("why")),
        ),
        [`link ${ARTIFACT} <finding> --repeats <finding>`]: step(ledgerOf, (draft, call) =>
          steps.linkToFix(draft, call.text("finding"), call.text("repeats")),
        ),
      },
    },
    args,
  );
}
