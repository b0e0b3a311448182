/**
 * Random sequences of steps, legal or not, on the real engine. A model that knows only which steps were
 * taken must agree with every pass. It runs in one process, so that it can take thousands of steps.
 */
import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import fc from "fast-check";
import { coldRead } from "../../src/agentReviews/coldRead/policy";
import * as reading from "../../src/agentReviews/coldRead/steps";
import { Ledger } from "../../src/agentReviews/engine/ledger";
import { Refusal } from "../../src/agentReviews/engine/policy";
import { markNotRun } from "../../src/agentReviews/engine/rounds";
import * as answers from "../../src/agentReviews/goldfish/answers";
import { goldfish } from "../../src/agentReviews/goldfish/policy";
import * as fish from "../../src/agentReviews/goldfish/rounds";
import { openFix } from "../../src/agentReviews/viewpoint/findings";
import { keepSurroundings } from "../../src/agentReviews/viewpoint/surroundings";
import * as fixes from "../../src/agentReviews/viewpoint/fixes";
import { viewpoint } from "../../src/agentReviews/viewpoint/policy";
import * as view from "../../src/agentReviews/viewpoint/steps";

const SKILLS = resolve("skills");
const SEQUENCES = Number(process.env.RUNS ?? 25);

/** `play` answers with the steps to choose from, and with whether a pass is legal now. */
function explore(policy, settings, play) {
  it(`reaches a ${policy.name} pass only legally`, async function () {
    this.timeout(0);
    const base = realpathSync.native(mkdtempSync(join(tmpdir(), "doc-review-model-")));
    process.env.DOC_REVIEW_HOME = join(base, "home");
    const choices = fc.array(fc.tuple(fc.nat(), fc.nat(), fc.nat()), {
      minLength: 60,
      maxLength: 60,
    });
    let passes = 0;
    for (const [run, sequence] of fc
      .sample(choices, { numRuns: SEQUENCES, seed: 7, unbiased: true })
      .entries()) {
      const project = join(base, String(run));
      const world = {
        text: "a",
        write: (text) => writeFileSync(join(project, "a.md"), (world.text = text)),
      };
      mkdirSync(project);
      world.write("a");
      const ledger = new Ledger(policy, join(project, ".doc-review", "review"));
      await ledger.begin(project, settings);
      const { steps, isLegal } = play(world);
      for (const [which, ...numbers] of sequence) {
        const pick = (list, number = 0) => list[numbers[number] % list.length];
        const [step, record = () => {}] = steps[which % steps.length](pick);
        const before = readFileSync(join(ledger.folder, "ledger.json"), "utf8");
        try {
          await ledger.step({}, step);
          record();
        } catch (error) {
          if (!(error instanceof Refusal)) throw error;
          assert.equal(readFileSync(join(ledger.folder, "ledger.json"), "utf8"), before);
        }
        world.text = readFileSync(join(project, "a.md"), "utf8");
        if (policy.standing(ledger.read()).outcome !== "passed") continue;
        passes++;
        assert.ok(isLegal(), `sequence ${run}`);
      }
    }
    rmSync(base, { recursive: true });
    assert.ok(passes >= 10, `Only ${passes} passes were reached, which proves little.`);
  });
}

const edit = (world) => (pick) => [() => world.write(pick(["a", "b"]))];

describe("no sequence of an agent's steps", () => {
  const scope = { document: "a.md", intent: "plan", context: [] };
  explore(
    coldRead,
    (draft) => reading.setScope(draft, scope),
    (world) => {
      let [read, last, failures, stuck] = [undefined, undefined, 0, false];
      const submit = (pick) => {
        const [passed, fixable] = [pick(["yes", "no", "no"]), pick(["yes", "yes", "yes", "no"], 1)];
        const text = `Score: 9/10\nPassed: ${passed}\nFixed since previous review: none\n1. Odd. Fixable now: ${fixable}`;
        return [
          (draft) => reading.storeReading(draft, text),
          () => {
            failures = passed === "yes" ? 0 : failures + 1;
            stuck ||= failures > 3 || (failures > 0 && fixable === "no");
            last = { read, passed };
          },
        ];
      };
      const round = () => [
        (draft) => reading.askReader(draft, "resumed", "full", SKILLS),
        () => ([read, last] = [world.text, undefined]),
      ];
      const fixed = () => [(draft) => reading.recordEdits(draft, "Done")];
      return {
        steps: [
          round,
          round,
          submit,
          submit,
          fixed,
          fixed,
          edit(world),
          () => [(draft) => markNotRun(draft, "reader", "Failed")],
        ],
        isLegal: () => !stuck && last?.passed === "yes" && last.read === world.text,
      };
    },
  );

  const viewpointSettings = {
    artifact: "a.md",
    viewpoint: "logic",
    charter: "",
    checks: [],
    budget: 4,
    report: "r.md",
    ignored: [],
  };
  explore(
    viewpoint,
    (draft) => view.takeBaseline(draft, viewpointSettings),
    (world) => {
      const cycles = [];
      let failed = false;
      const id = (pick) => `reviewer-${pick([cycles.length, cycles.length, 1])}-1`;
      const round = (pick) => {
        const reviewer = pick(["a", "b", "c", "d", "e", "f"]);
        const request = { reviewer, family: "x", fixerFamily: "y", isolation: "full" };
        return [
          (draft) => view.startCycle(draft, request, undefined, SKILLS),
          () => cycles.push({ reviewer, text: world.text }),
        ];
      };
      const submit = (pick) => {
        const findings = pick([
          [],
          [{ location: "a", defect: "b", evidence: "c", minimal_fix: "d" }],
        ]);
        const status = pick([...Array(9).fill("complete"), "failed"], 1);
        return [
          (draft) => view.storeFindings(draft, JSON.stringify({ status, findings })),
          () => {
            failed ||= status === "failed";
            cycles.at(-1).found = findings.length;
          },
        ];
      };
      return {
        steps: [
          ...[round, round, submit, submit, edit(world)],
          (pick) => [(draft) => openFix(draft, id(pick), keepSurroundings(draft.review))],
          (pick) => [
            (draft) =>
              fixes.closeFix(draft, fixes.claimedAttempt(draft.review, id(pick)), [
                { command: "c", passed: pick([true, false], 1), output: "" },
              ]),
          ],
          (pick) => [(draft) => fixes.giveUp(draft, id(pick), "No")],
        ],
        isLegal: () =>
          !failed &&
          cycles.length <= 4 &&
          cycles.at(-1).found === 0 &&
          cycles.at(-1).text === world.text &&
          new Set(cycles.map(({ reviewer }) => reviewer)).size === cycles.length,
      };
    },
  );

  const reviewers = ["rubric", "comprehension"];
  const setup = {
    name: "a",
    documents: [{ path: "a.md", type: "SPEC" }],
    upstream: [],
    reviewers,
    detail: "",
    dropped: [],
    autonomous: true,
    thorough: false,
  };
  explore(
    goldfish,
    (draft) => fish.configure(draft, setup),
    (world) => {
      const rounds = [];
      const findings = new Map();
      const id = (pick, number = 0) =>
        pick([...findings.keys()].slice(number === 0 ? -2 : -4), number) ?? "none";
      const round = () => [
        (draft) => fish.startRound(draft, "full", SKILLS),
        () => rounds.push({ text: world.text, ran: 0 }),
      ];
      const submit = (reviewer) => (pick) => {
        const severity = pick([undefined, undefined, undefined, "P1", "P2"]);
        const verbatim = JSON.stringify({
          status: "complete",
          findings: severity ? [{ severity, location: "a", issue: "b" }] : [],
        });
        return [
          (draft) => fish.submit(draft, { reviewer, verbatim }, () => false),
          () => {
            rounds.at(-1).ran++;
            if (severity)
              findings.set(`${reviewer}-${rounds.length}-1`, {
                severity,
                reviewer,
                round: rounds.at(-1),
                did: [],
              });
          },
        ];
      };
      const acting = (pick, what, step) => [
        (draft) => step(draft, id(pick)),
        () => findings.get(id(pick)).did.push(what),
      ];
      const answer = (pick) => {
        const how = pick(answers.ANSWERS, 1);
        return acting(pick, how, (draft, each) =>
          answers.answer(draft, each, { how, why: "Why", evidence: "a.md" }),
        );
      };
      const isSettled = ({ did, reviewer }, isMisread = reviewer === "comprehension") => {
        const last = did.at(-1);
        if (last === "contest") return !isMisread;
        return (
          typeof last === "object" &&
          last.severity === "P1" &&
          isSettled(last, isMisread || last.reviewer === "comprehension")
        );
      };
      const isDone = ({ did }) => did.length > 0 && !["fix", "escalate"].includes(did.at(-1));
      return {
        steps: [
          ...[
            round,
            round,
            round,
            ...reviewers.map(submit),
            ...reviewers.map(submit),
            answer,
            answer,
            answer,
            edit(world),
          ],
          (pick) => acting(pick, "applied", answers.markApplied),
          (pick) =>
            acting(pick, pick(answers.RESOLUTIONS, 1), (draft, each) =>
              answers.resolveEscalation(draft, each, pick(answers.RESOLUTIONS, 1), "Why"),
            ),
          (pick) =>
            acting(pick, findings.get(id(pick, 1)), (draft, each) =>
              answers.link(draft, each, pick(["repeats", "duplicate-of"], 1), id(pick, 1)),
            ),
        ],
        isLegal: () =>
          rounds.length >= 2 &&
          rounds.slice(-2).every(({ text, ran }) => text === world.text && ran === 2) &&
          [...findings.values()].every(
            (each) =>
              isDone(each) &&
              (each.severity === "P2" || !rounds.slice(-2).includes(each.round) || isSettled(each)),
          ),
      };
    },
  );
});
