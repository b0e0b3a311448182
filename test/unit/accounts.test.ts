/** Rounds of generated comments and rewrites. Every changed character must be accounted for. */
import assert from "node:assert/strict";
import { Restoring } from "../../src/documents/matching/differences/restoring";
import { Matching } from "../../src/documents/matching/matching";
import { applySplices } from "../../src/documents/splice/splice";
import { ownershipIn } from "../../src/reviews/account/fileAccount";
import { bundlesOf, piecesOf } from "../../src/reviews/account/pieces";
import { Tracker } from "../../src/reviews/places/tracker";
import { parseDocument } from "../support/parse";
import { rewriteCase } from "../support/rewrites";

const [firstSeed, runs] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 60)];

function* rounds() {
  for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
    const kind = seed % 2 ? "html" : "markdown";
    const { before, after, comments } = rewriteCase(seed, kind);
    const [then, now] = [parseDocument(kind, before), parseDocument(kind, after)];
    const tracker = new Tracker((revision) => (revision === then.revision ? before : undefined));
    const items = comments
      .filter((_comment, index) => index % 3 === seed % 3)
      .map(({ span, tag, quote, fate }, index) => ({
        ...{ id: `c_${index}`, file: "a", feedback: "Change this.", fate },
        subject: { anchor: { quote } },
        origin: { ...span, tag, revision: then.revision, precision: "exact" },
      }));
    const matching = tracker.matching(then.revision, now);
    yield { seed, before, after, items, matching, ...ownershipIn("a", matching, items, tracker) };
  }
}

function without(text, spans) {
  let [rest, copied] = ["", 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    assert.ok(copied <= start && start <= end, "no character is in two differences");
    [rest, copied] = [rest + text.slice(copied, start), end];
  }
  return rest + text.slice(copied);
}

describe(`in ${runs} generated rounds`, function () {
  this.timeout(0);

  it("every changed character is an item's or unasked, and is in what is reported", () => {
    const tally = { asked: 0, unasked: 0, deleted: 0, deletedAndDone: 0 };
    for (const { seed, before, after, items, matching, owned, tidying, unowned } of rounds()) {
      const asked = new Set([...owned.flat(), ...tidying]);
      assert.ok(!unowned.some((each) => asked.has(each)), `seed ${seed} counts a change twice`);
      const all = [...asked, ...unowned].filter(({ isInMove }) => !isInMove);
      const [olds, freshes] = ["old", "fresh"].map((side) => all.map((each) => each[side]));
      assert.ok(without(before, olds) === without(after, freshes), `seed ${seed}`);

      const listed = bundlesOf(matching, unowned).flatMap(({ pieces }) => pieces);
      const lists = [[unowned, listed], ...owned.map((own) => [own, piecesOf(matching, own)])];
      for (const [differences, pieces] of lists) {
        for (const { old, fresh } of differences) {
          const [was, is] = [before.slice(old.start, old.end), after.slice(fresh.start, fresh.end)];
          const tells = ({ source }) =>
            source.before.includes(was.trim()) && source.after.includes(is.trim());
          assert.ok(
            pieces.some(tells),
            `seed ${seed} does not report ${JSON.stringify([was, is])}`,
          );
        }
      }
      const deleted = owned.filter((_own, index) => items[index].fate === "deleted");
      tally.asked += asked.size;
      tally.unasked += unowned.length;
      tally.deleted += deleted.length;
      tally.deletedAndDone += deleted.filter((own) => own.length > 0).length;
    }
    console.log(JSON.stringify(tally));
    assert.ok(tally.asked > 0 && tally.unasked > 0);
    assert.ok(tally.deletedAndDone >= tally.deleted * 0.98, "a deleted place counts as done");
  });

  it("reverting everything that changed gives the old file, byte for byte", () => {
    for (const { seed, before, after, matching } of rounds()) {
      const { unowned } = ownershipIn("a", matching, [], new Tracker(() => undefined));
      // Two changes may put text back at one point, and only their order is then open.
      const splices = bundlesOf(matching, unowned)
        .flatMap(({ undo }) => undo)
        .sort((a, b) => a.start - b.start || a.end - b.end);
      const reverted = applySplices(after, splices);
      const sharesPoint = splices.some((each, at) => each.end === splices[at + 1]?.end);
      const [actual, expected] = [reverted, before].map((text) =>
        sharesPoint ? [...text].sort().join("") : text,
      );
      assert.ok(actual === expected, `seed ${seed}`);
    }
  });

  it("a Revert is known as made once it is, and can be taken back", () => {
    for (const { seed, after, matching, unowned } of rounds()) {
      const bundles = bundlesOf(matching, unowned);
      const { undo = [] } = bundles[seed % bundles.length] ?? {};
      const against = (text) =>
        new Restoring(new Matching(matching.now, matching.now.withText(text)), undo);
      const reverted = applySplices(after, against(after).toRestore);
      if (reverted === after) continue;
      assert.equal(against(reverted).state, "restored", `seed ${seed}`);
      assert.equal(against(reverted).toRestore, undefined, `seed ${seed} would revert twice`);
      assert.ok(applySplices(reverted, against(reverted).toUnrestore) === after, `seed ${seed}`);

      const later = "\n\n<p>A line that is written later.</p>\n";
      const carried = against(after + later).toRestore;
      const isAtEnd = undo.some(({ end }) => !after.slice(end).trim());
      if (isAtEnd) continue;
      assert.ok(
        carried && applySplices(after + later, carried) === reverted + later,
        `seed ${seed} is not carried`,
      );
      assert.equal(against(reverted + later).state, "restored", `seed ${seed}, later`);
    }
  });
});

describe("the Revert of a block that starts like the one after it", () => {
  const start = "This sentence is long enough to fill all of the text that a place is known by.";
  const [added, rest] = ["New.\n\n", "Old.\n\nThe end.\n"].map((end) => start.repeat(3) + end);
  const then = parseDocument("markdown", `Top.\n\n${added}${rest}`);
  const cuts = [6, 100, 110, 6 + added.length];
  const undo = cuts.slice(1).map((end, at) => ({ start: cuts[at], end, text: "" }));
  const stateIn = (text) => new Restoring(new Matching(then, then.withText(text)), undo).state;

  it("is not taken for made when the file changes elsewhere", () => {
    assert.equal(stateIn(`${then.text}\nLater.\n`), "pending");
    assert.equal(stateIn(`Top.\n\n${rest}\nLater.\n`), "restored");
  });
});

describe("when a list becomes tight or loose, reverting a change beside it keeps each marker", () => {
  for (const [before, after] of [
    ["- a\n\n- b\n", "- a\n\nNew text.\n- b\n"],
    ["1. a\n2. b\n", "1. a\n\n   New text.\n\n2. b\n"],
    ["- One thing\n\n  b c d\n", "- b c d\n"],
  ]) {
    it(JSON.stringify(after), () => {
      const matching = new Matching(
        ...[before, after].map((text) => parseDocument("markdown", text)),
      );
      const { unowned } = ownershipIn("a", matching, [], new Tracker(() => undefined));
      const { undo } = bundlesOf(matching, unowned).find(({ pieces }) =>
        pieces.some(({ source }) => /New text|One thing/.test(source.before + source.after)),
      );
      const lines = (text) => text.split(/\n+/);
      assert.deepEqual(lines(applySplices(after, undo)), lines(before));
    });
  }
});

describe("a box on one line that is opened up", () => {
  const unaskedIn = (kind, before, after) => {
    const [then, now] = [before, after].map((text) => parseDocument(kind, text));
    const tracker = new Tracker(() => before);
    const end = before.indexOf("dry.") + "dry.".length;
    const edit = {
      ...{ id: "e_1", file: "a", kind: "inserted", before: "", after: "And cool." },
      subject: { anchor: { quote: "Keep it dry." } },
      origin: { start: before.indexOf("Keep"), end, revision: then.revision, precision: "exact" },
    };
    const { unowned } = ownershipIn("a", tracker.matching(then.revision, now), [edit], tracker);
    return unowned.map((each) => [each.kind, after.slice(each.fresh.start, each.fresh.end)]);
  };

  for (const [kind, closed, opened, grown] of [
    [
      "mdx",
      "<Aside>Keep it dry.</Aside>",
      "<Aside>\n  Keep it dry.\n</Aside>",
      "<Aside>\n  Keep it dry.\n\n  And cool.\n</Aside>",
    ],
    [
      "html",
      "<div><p>Keep it dry.</p></div>",
      "<div>\n  <p>Keep it dry.</p>\n</div>",
      "<div>\n  <p>Keep it dry.</p>\n  <p>And cool.</p>\n</div>",
    ],
  ]) {
    const page = (box, other = closed) => `${box}\n\n${other.replace("Keep it dry", "Sow")}\n`;

    it(`for a block that was asked for is no unasked change in ${kind}`, () => {
      assert.deepEqual(unaskedIn(kind, page(closed), page(grown)), []);
    });

    it(`for no reason is unasked formatting in ${kind}`, () => {
      assert.deepEqual(unaskedIn(kind, page(closed), page(opened))[0], ["format", "\n  "]);
      assert.deepEqual(unaskedIn(kind, page(closed), page(grown, opened)).at(-1), ["format", "\n"]);
    });
  }
});
