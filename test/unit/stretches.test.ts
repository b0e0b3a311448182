import assert from "node:assert/strict";
import fc from "fast-check";
import { follow, stretchesBetween, without } from "../../src/agentReviews/viewpoint/stretches";

const file = (lines) => Buffer.from(lines.join(""), "latin1");

describe("taking one stretch of changed lines back", () => {
  it("leaves every other edit, made before or after, byte for byte", () => {
    const kinds = fc.constantFrom("keep", "replace", "add", "remove");
    const edits = fc.array(fc.tuple(kinds, fc.boolean()), { minLength: 1, maxLength: 8 });
    fc.assert(
      fc.property(edits, fc.nat(), (chosen, pick) => {
        const own = pick % chosen.length;
        fc.pre(chosen[own][0] !== "keep");
        const version = (isMade) =>
          file(
            chosen.map(([kind, isLate], n) => {
              const line = `old \xe9 ${n}\r\n`;
              const edited = {
                keep: line,
                replace: `new ${n}\n`,
                add: `${line}+${n}\n`,
                remove: "",
              };
              return `${isMade(n, isLate) ? edited[kind] : line}between ${n}\n`;
            }),
          );
        const [old, now] = [version(() => false), version(() => true)];
        const fresh = version((n, isLate) => n === own || !isLate);
        const stretch = stretchesBetween(old, fresh).find(({ start }) => start >= 2 * own);
        assert.deepEqual(
          without(stretch, { old, fresh, now }),
          version((n) => n !== own),
        );
      }),
      { seed: 7, numRuns: 500 },
    );
  });

  it("leaves a stretch that was edited again, or whose old line would run into a new one", () => {
    for (const texts of [
      ["a\nb\n", "a\nc\n", "a\nc, typed\n"],
      ["a\nb", "a\nc\n", "a\nc\ntyped\n"],
    ]) {
      const [old, fresh, now] = texts.map((text) => Buffer.from(text));
      assert.equal(without(stretchesBetween(old, fresh)[0], { old, fresh, now }), undefined);
    }
  });

  it("follows a line past added lines, and into its replacement", () => {
    const changes = stretchesBetween(
      Buffer.from("a\nb\nc\nd\n"),
      Buffer.from("+\na\nb\n1\n2\nd\n"),
    );
    assert.deepEqual(
      [0, 2, 3].map((start) => follow({ start, end: start + 1 }, changes)),
      [
        { start: 1, end: 2 },
        { start: 3, end: 5 },
        { start: 5, end: 6 },
      ],
    );
  });
});
