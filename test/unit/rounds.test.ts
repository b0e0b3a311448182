/** What the round summary says in later rounds, with a host but no panel. */
import assert from "node:assert/strict";
import {
  mkdtempSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { randomId } from "../../src/common/ids";
import { isUnresolved, summarise } from "../../src/feedback/summary";
import { storeReplies } from "../../src/reviews/agent/replies";
import { applyChange } from "../../src/reviews/changing/applyChange";
import { commentOnSource } from "../../src/reviews/places/fromSource";
import { ReviewService } from "../../src/reviews/reviewService";

const PLAN =
  "# Plan\n\nWe ship in two weeks.\n\nThis is low risk.\n\nSam runs [the steps](run.md).\n";

describe("over several rounds", () => {
  let base, service, session;
  const path = (name) => join(base, name);
  const read = (name = "plan.md") => readFileSync(path(name), "utf8");
  const change = (made) => applyChange(session, made);
  const rewrite = (from, to) => {
    writeFileSync(path("plan.md"), read().replace(from, to));
    session.files.fresh(path("plan.md"));
  };
  const comment = async (quote) => {
    const [id, text] = [randomId("c"), read()];
    const span = { start: text.indexOf(quote), end: text.indexOf(quote) + quote.length };
    await commentOnSource(session.live, { id, file: path("plan.md"), text, span, feedback: quote });
    return id;
  };
  const send = async (more = {}) => {
    const batchId = randomId("b");
    // Which batches overlap is told by the clock, in milliseconds.
    await sleep(2);
    await change({ type: "note", text: "A note" });
    await change({ type: "send", batchId, offPage: [], held: [], ...more });
    return batchId;
  };
  const ack = (id) => session.polls.acknowledge(id);
  const reply = (given) => storeReplies(session.live.store, [given], base);
  const approve = () =>
    send({
      approves: { file: path("plan.md"), revision: session.pages.shown(path("plan.md")).revision },
    });
  const entries = () => {
    const { notDone, unasked } = summarise(session.rounds.retrospect.rounds);
    return [...notDone, ...unasked].filter(isUnresolved);
  };
  const open = () =>
    entries().map(({ item }) => item.feedback ?? (item.after || item.before || item.kind));
  const settle = ({ item, round }) => change({ type: "dismiss", from: round.id, id: item.id });

  beforeEach(async () => {
    base = realpathSync.native(mkdtempSync(join(tmpdir(), "doc-review-rounds-")));
    process.env.DOC_REVIEW_HOME = path("home");
    writeFileSync(path("plan.md"), PLAN);
    writeFileSync(path("run.md"), "Stop the writers.\n");
    service = new ReviewService("one", path("store"), "dist");
    session = await service.open(path("plan.md"), [base]);
  });
  afterEach(() => {
    for (const each of service.sessions) each.close("Done");
    rmSync(base, { recursive: true });
  });

  it("an unasked change shows although the next batch is still with the agent", async () => {
    await comment("two weeks");
    const [first, second] = [await send(), await send()];
    rewrite("two weeks", "a month");
    rewrite("low", "no");
    await ack(first);
    assert.deepEqual(open(), ["This is no risk."]);
    await settle(entries()[0]);
    await ack(second);
    assert.deepEqual(open(), []);
  });

  it("a deleted page stays in sight", async () => {
    await ack(await send());
    rmSync(path("run.md"));
    session.files.fresh(path("run.md"));
    assert.deepEqual(open(), ["deleted"]);
    await ack(await send());
    assert.deepEqual(open(), ["deleted"]);
  });

  it("a question, a refusal and a resolved comment excuse no change", async () => {
    const [question, declined] = [await comment("Plan"), await comment("low risk")];
    await comment("two weeks");
    await change({ type: "question", id: question, question: true });
    const first = await send();
    rewrite("Sam", "Ann");
    await reply({ id: question, as: "answered", text: "Yes", at: ["plan.md:7"] });
    await reply({ id: declined, as: "declined", text: "It is right" });
    await ack(first);
    await settle(entries().find(({ item }) => item.feedback === "two weeks"));
    rewrite("two weeks", "a day");
    const second = await send();
    rewrite("low", "no");
    await ack(second);
    assert.deepEqual(open(), [
      "low risk",
      "This is no risk.",
      "We ship in a day.",
      "Ann runs the steps.",
    ]);
  });

  it("a change that the agent takes back is no change", async () => {
    for (const [from, to, expected] of [
      ["Sam", "Ann", ["Ann runs the steps."]],
      ["Ann", "Sam", []],
    ]) {
      const batch = await send();
      rewrite(from, to);
      await ack(batch);
      assert.deepEqual(open(), expected);
    }
  });

  it("a Revert says so when its text has changed again", async () => {
    await ack(await send());
    rewrite("Sam", "Ann");
    await change({ type: "revert", id: entries()[0].item.id });
    rewrite("Ann", "Bob");
    assert.deepEqual(open(), ["Bob runs the steps."]);
    assert.equal(session.saved.landing(session.review.edits[0]).landing, "stale");
  });

  it("what was accepted stays so after a rename", async () => {
    await ack(await send());
    rewrite("Sam", "Ann");
    await settle(entries()[0]);
    renameSync(path("plan.md"), path("final.md"));
    const [id] = (await service.rename(path("plan.md"), path("final.md"), [base])).values();
    session = service.find(id);
    assert.equal(session.rounds.retrospect.rounds[0].unasked[0].settled, "accepted");
  });

  it("a comment that was reworded and sent again is open only once", async () => {
    const id = await comment("low risk");
    await ack(await send());
    await change({ type: "save", id, text: "Say why" });
    await ack(await send());
    assert.deepEqual(open(), ["Say why"]);
    await settle(entries()[0]);
    await ack(await send());
    assert.deepEqual(open(), []);
  });

  it("a change to another page that the summary shows does not hold an approval back", async () => {
    session.pages.onScreen(path("run.md"), session.pages.shown(path("run.md")).revision);
    const batch = await send();
    writeFileSync(path("run.md"), "Stop the readers.\n");
    session.files.fresh(path("run.md"));
    await ack(batch);
    await approve();
    assert.equal(session.mailbox.approval().state, "current");
  });

  it("the notes of an approval say if it is stale, and still end the review when it is reopened", async () => {
    const notes = await approve();
    rewrite("low", "no");
    assert.equal(session.mailbox.peek().batch.approval.state, "stale");
    await session.polls.delivered(notes);
    await service.open(path("plan.md"), [base]);
    await ack(notes);
    assert.equal(session.mailbox.peek().approval.state, "stale");
  });

  it("an approval can be taken back after a comment has reopened the review", async () => {
    await approve();
    await comment("low risk");
    await change({ type: "takeBack" });
    assert.equal(session.mailbox.approval(), null);
    assert.equal(session.mailbox.peek().batch.verdict, "changes-requested");
  });
});
