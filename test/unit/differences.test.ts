import assert from "node:assert/strict";
import { differencesOf } from "../../src/documents/matching/differences/differences";
import { Matching } from "../../src/documents/matching/matching";
import { parseDocument } from "../support/parse";
import { rewriteCase } from "../support/rewrites";

const [firstSeed, runs] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 60)];

function without(text, spans) {
  let [rest, copied] = ["", 0];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    assert.ok(copied <= start && start <= end, "no character is in two differences");
    [rest, copied] = [rest + text.slice(copied, start), end];
  }
  return rest + text.slice(copied);
}

describe("the differences between two versions", () => {
  it(`cover every changed character of ${runs} generated rewrites`, () => {
    for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
      const kind = seed % 2 ? "html" : "markdown";
      const { before, after } = rewriteCase(seed, kind);
      const matching = new Matching(parseDocument(kind, before), parseDocument(kind, after));
      const differences = differencesOf(matching).filter(({ isInMove }) => !isInMove);
      const [olds, freshes] = ["old", "fresh"].map((side) => differences.map((each) => each[side]));
      assert.ok(without(before, olds) === without(after, freshes), `seed ${seed}`);
      for (const { old, fresh, kind } of differences.filter(({ isBlock }) => !isBlock)) {
        const isSame = before.slice(old.start, old.end) === after.slice(fresh.start, fresh.end);
        assert.ok(!isSame || kind === "content", `seed ${seed} lists text that did not change`);
      }
    }
  }).timeout(0);
});
