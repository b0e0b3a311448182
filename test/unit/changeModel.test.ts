/**
 * `protocolModel.test.ts` for the change review, which has a repository and several ledgers. A model
 * that knows only which steps were taken must agree with every new review and every open gate.
 */
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { change } from "../../src/agentReviews/change/policy";
import { Repository } from "../../src/agentReviews/change/repository";
import { startChange } from "../../src/agentReviews/change/start";
import * as steps from "../../src/agentReviews/change/steps";
import { StoredReviews } from "../../src/agentReviews/change/stored";
import { Ledger, ledgerPath } from "../../src/agentReviews/engine/ledger";
import { Refusal } from "../../src/agentReviews/engine/policy";
import { numbered, severe } from "../support/changeSamples";
import { Random } from "../support/rewrites/random";

const skills = resolve("skills");
const SEQUENCES = Number(process.env.RUNS ?? 8);
const SIZES = [8, 9, 10, 20];

/** What the rules say of one review. A version of the only file is named by its number of lines. */
class Modelled {
  /** The version that its reviewers were last given. */
  size;
  waitsFor;
  blocker: "none" | "inferred" | "open" | "fixed" = "none";
  isEscalated = false;
  isApproved = false;
  hasForecast = false;
  fixes = 0;
  private answers = [];

  constructor(
    size,
    readonly isJudged,
    /** Null for a review without reviewers, and for judges. */
    readonly budget,
    reviewers,
  ) {
    [this.size, this.waitsFor] = [size, reviewers];
  }

  heard(reviewer, answer) {
    assert.ok(this.waitsFor.includes(reviewer), `${reviewer} was not asked`);
    this.waitsFor = this.waitsFor.filter((name) => name !== reviewer);
    this.answers.push(answer);
    if (answer === "doubt") this.isEscalated = true;
    if (this.waitsFor.length > 0) return;
    const answers = this.answers.splice(0);
    if (answers.every((each) => each === "good")) this.blocker = "none";
    else if (this.fixes >= (this.isJudged ? 2 : 1)) this.isEscalated = true;
    else if (!answers.includes("inferred") || this.isJudged) this.blocker = "open";
    else [this.blocker, this.waitsFor] = ["inferred", ["refuter"]];
  }

  corrected(size) {
    assert.ok(this.blocker === "open" && (this.isJudged || this.hasForecast));
    if (!this.isJudged && Math.abs(size - this.size) > this.budget) this.isEscalated = true;
    [this.size, this.blocker] = [size, "fixed"];
    this.waitsFor = this.isJudged ? ["judge-a", "judge-b"] : ["validator"];
    this.fixes++;
  }

  mayPass(size) {
    return (
      !this.isEscalated && !this.waitsFor.length && this.blocker === "none" && size === this.size
    );
  }
}

/** The reply that says `answer`, in the form that this reviewer has now. */
function replyOf(review, reviewer, answer) {
  if (review.rounds.length === 1) {
    const more = { inferred: { evidence_class: "inferential" } }[answer];
    const findings = answer === "good" ? [] : [severe(more)];
    return JSON.stringify({ findings, status: answer === "doubt" ? "failed" : "complete" });
  }
  const [good, bad] = { refuter: ["refuted", "corroborated"], validator: ["passed", "failed"] }[
    reviewer
  ] ?? ["verified", "regression"];
  const results = review
    .inState("blocker", "inferred")
    .map(({ id }) => ({ id, outcome: answer === "good" ? good : bad, proof: "Seen" }));
  return JSON.stringify({ results, status: answer === "doubt" ? "failed" : "complete" });
}

async function play(project, random, counts) {
  mkdirSync(join(project, "src"), { recursive: true });
  execFileSync("git", ["init", "--quiet", project]);
  const context = { repository: new Repository(project), skills };
  const approved = new Set();
  const trees = new Map();
  let [size, ledger, model] = [];

  const edit = () => {
    size = random.pick(SIZES);
    writeFileSync(join(project, "src", "a.js"), numbered(size));
    if (!trees.has(size)) trees.set(size, context.repository.workingTree());
  };
  const start = async () => {
    const judgment = random.chance(0.2);
    const review = await startChange(context.repository, { judgment, isolation: "full" }, skills);
    if (review.folder === ledger?.folder) return;
    const { pending, settings } = review;
    const hadSay = model && !model.isApproved && ledger.read().rounds.length > 0;
    assert.ok(!hadSay || (model.isEscalated && pending.length === 0), "A second opinion");
    assert.ok(pending.length > 0 || approved.has(size), "No reviewer for new content");
    ledger = new Ledger(change, review.folder);
    model = new Modelled(size, judgment, settings.budget, pending);
    counts.differences += settings.buildsOn && pending.length > 0 ? 1 : 0;
  };
  const submit = async () => {
    const reviewer = random.pick([...model.waitsFor, ...model.waitsFor, "validator"]);
    const answer = random.pick([
      ...Array(8).fill("good"),
      "bad",
      "bad",
      "bad",
      "inferred",
      "inferred",
      "doubt",
    ]);
    await ledger.step({}, (draft) => {
      const verbatim = replyOf(draft.review, reviewer, answer);
      steps.submit(draft, { reviewer, verbatim }, () => true, context);
    });
    model.heard(reviewer, answer === "inferred" && model.blocker !== "none" ? "bad" : answer);
  };
  const forecast = async () => {
    const lines = random.pick([1, 1, 1, 1, 1, 50]);
    await ledger.step({}, (draft) => steps.forecast(draft, lines, context));
    assert.equal(size, model.size, "A forecast after the edit");
    model.hasForecast = true;
    model.isEscalated ||= lines > model.budget;
  };
  const corrected = async () => {
    await ledger.step({}, (draft) => steps.corrected(draft, context));
    model.corrected(size);
  };
  const verify = async () => {
    const passed = random.chance(0.9);
    await ledger.step({}, (draft) =>
      steps.verify(draft, { passed, evidence: Buffer.from("Log") }, context),
    );
    assert.ok(model.mayPass(size), "Verified too soon");
    [model.isApproved, model.isEscalated] = [passed, !passed];
    if (passed) approved.add(size);
    counts[model.fixes > 0 ? "corrected" : "plain"] += Number(passed);
  };
  /** Mostly the step that is due, or few sequences would get far. */
  const due = () => {
    if (model.isApproved || model.isEscalated) return size === model.size ? edit : start;
    if (model.waitsFor.length > 0) return submit;
    if (model.blocker === "open" && (model.isJudged || model.hasForecast))
      return size === model.size ? edit : corrected;
    return size !== model.size ? edit : model.blocker === "open" ? forecast : verify;
  };

  edit();
  await start();
  for (let left = 24; left > 0; left--) {
    const step = random.chance(0.6)
      ? due()
      : random.pick([edit, start, submit, forecast, corrected, verify]);
    const before = readFileSync(ledgerPath(ledger.folder), "utf8");
    try {
      await step();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      assert.equal(readFileSync(ledgerPath(ledger.folder), "utf8"), before);
    }
    const stored = new StoredReviews(context.repository, change);
    for (const [each, tree] of trees)
      assert.ok(approved.has(each) || stored.approvalsOf(tree).length === 0, "An open gate");
    if (step !== edit && change.standing(ledger.read()).outcome === "passed")
      assert.ok(model.isApproved && size === model.size, "A pass");
  }
}

describe("no sequence of an agent's steps", () => {
  it("reaches a change pass only legally", async function () {
    this.timeout(0);
    const base = realpathSync.native(mkdtempSync(join(tmpdir(), "doc-review-model-")));
    process.env.DOC_REVIEW_HOME = join(base, "home");
    const counts = { plain: 0, corrected: 0, differences: 0 };
    for (let run = 0; run < SEQUENCES; run++)
      await play(join(base, String(run)), new Random(Number(process.env.SEED ?? 7) + run), counts);
    rmSync(base, { recursive: true });
    assert.ok(
      Math.min(...Object.values(counts)) > 0,
      `This proves little: ${JSON.stringify(counts)}`,
    );
  });
});
