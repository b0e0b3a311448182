import assert from "node:assert/strict";
import { Skipped } from "../../src/documents/apply/skipped";
import { formatOf } from "../../src/documents/formats/format";
import { changesIn } from "../../src/documents/matching/changes/changes";
import { differencesOf } from "../../src/documents/matching/differences/differences";
import { follow } from "../../src/documents/matching/following/follow";
import { Matching } from "../../src/documents/matching/matching";
import { findQuote } from "../../src/documents/locate";
import { shownLines, shownText } from "../../src/documents/shownLines";
import { slice } from "../../src/documents/spans";
import { applySplices } from "../../src/documents/splice/splice";
import { bundlesOf, wordsOf } from "../../src/reviews/account/pieces";
import { rewrittenNotebook, WORD } from "../support/notebookRewrites";
import { code, display, markdown, notebook, PNG, sampleCells, stream } from "../support/notebooks";

const format = formatOf("a.ipynb");
const SAMPLE = notebook(sampleCells());

const all = ({ text }) => ({ start: 0, end: text.length });
const htmlOf = (document) => document.parts.map((_part, block) => document.html(block)).join("");
const ofOutput = (...outputs) => format.parse(notebook([code("0a", "run()", outputs)]));
const inAscii = (text) =>
  text.replace(/[^\0-~]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** The sample after a change to its cells. */
function changed(change, indent?) {
  const cells = sampleCells();
  change(cells);
  return notebook(cells, indent);
}

const withJoinedSources = () =>
  changed((cells) => cells.forEach((cell) => (cell.source = cell.source.join(""))));

describe("a notebook", () => {
  for (const [name, text] of [
    ["as Jupyter saves it", SAMPLE],
    ["on one line", notebook(sampleCells(), 0)],
    ["with CRLF and tabs", notebook(sampleCells(), "\t").replaceAll("\n", "\r\n")],
    ["with one string for each source", withJoinedSources()],
    ["in ASCII", inAscii(SAMPLE)],
  ]) {
    it(`${name} gives each selection its range and its cell`, () => {
      const document = format.parse(text);
      const cafe = text.includes("é") ? "café" : "caf\\u00e9";
      for (const [quote, source, number, id, field, line] of [
        ['"late" refunds', '\\"late\\" refunds', 1, "intro", "source", 3],
        ["café is left", `${cafe} is **left`, 1, "intro", "source", 4],
        [String.raw`C:\\data`, String.raw`C:\\\\data`, 2, "load", "source", 1],
        ["strict=True", "strict=True", 2, "load", "source", 3],
        ["two dates", "two dates", 2, "load", "outputs"],
        ["412", "412", 3, "table", "outputs"],
        ["Error: division", "Error\\u001b[0m: division", 6, "rate", "outputs"],
      ]) {
        const span = findQuote(document, all(document), quote, "");
        assert.equal(slice(text, span), source);
        const type = number === 1 ? "markdown" : "code";
        assert.deepEqual(document.cellAt(span), { number, id, type, field, line });
      }
    });
  }

  it("shows a cell's source above its outputs, without colour codes or pandas' own markup", () => {
    const document = format.parse(SAMPLE);
    assert.match(
      shownText(document, all(document)).replaceAll("\n", "|"),
      /"rows"\)\|509 rows\|.*sum\(\)\|region\|refunds\|0\|North\|412\|.*\|----> 1 rate = refunds \/ days\|/,
    );
    assert.doesNotMatch(htmlOf(document), /dataframe|text-align|\[0m/);
    assert.ok(htmlOf(document).includes(`src="data:image/png;base64,${PNG}" alt="Sketch"`));
  });

  it("hides no word of its metadata, outputs or attachments", () => {
    let count = 0;
    const word = () => `zq${count++}x`;
    const outputs = [
      { ...stream(`\x1b]8;;https://${word()}\x1b\\${word()}\x1b]8;;\x1b\\`, word()), more: word() },
      { output_type: "error", ename: word(), evalue: word(), traceback: [word()] },
      { output_type: word(), text: word() },
      {
        ...display({ "text/plain": word(), [`a/${word()}`]: { a: word() } }),
        metadata: { a: word() },
      },
      display({ "image/png": PNG, "text/plain": word(), "text/csv": word() }),
      display({ "application/javascript": word() }),
      display({ "text/markdown": `*${word()}*`, "application/json": [word()] }),
      display({
        "text/html": `<style>/* ${word()} */</style>\n\n<p>${word()}</p><script>a<b&&${word()}</script>`,
      }),
    ];
    const cells = [
      { ...code(word(), `\`\`\`\n${word()}`, outputs, word()), metadata: { tags: [word()] } },
      { cell_type: word(), source: word(), [word()]: word() },
      markdown("0b", "", { attachments: { [word()]: { "text/plain": word() } } }),
    ];
    const text = JSON.stringify({ cells, metadata: { title: word() }, nbformat: 4, more: word() });
    const html = htmlOf(format.parse(text));
    assert.deepEqual(
      text.match(/zq\d+x/g).filter((each) => !html.includes(each)),
      [],
    );
  });

  it("lets no output run, or write markup through a label", () => {
    const html = htmlOf(
      ofOutput(
        display({ "text/html": '<script>go()</script><img src="a.png" onerror="go()">' }),
        display({ "image/svg+xml": "<svg><script>go()</script></svg>" }),
        display({ '"><script>': "go()" }),
        stream("<script>go()</script>"),
      ),
    );
    assert.doesNotMatch(html, /<script|<svg|<img[^>]*onerror/);
    assert.match(html, /aria-label="Script, not run"/);
  });

  it("labels each cell, and marks what is unusual about it", () => {
    const cells = [
      code("3fa9", "a", [], null),
      { ...code("3fb0", "b"), cell_type: "Code" },
      { ...markdown("x\u202ey", "c"), cell_type: "raw" },
    ];
    assert.deepEqual(htmlOf(format.parse(notebook(cells))).match(/(?<=data-cell=")[^"]*/g), [
      "Cell 1 · not run",
      "Cell 2 · unknown type “Code”",
      "Cell 3 · raw · x⟨U+202E⟩y",
      "Notebook",
    ]);
  });

  it("says so when data is too long to show", () => {
    const long = "1,".repeat(60_000);
    const html = htmlOf(
      ofOutput(display({ "application/json": long }), display({ "text/html": `<script>${long}` })),
    );
    assert.equal(html.match(/too long\. Read it in the file/g).length, 2);
    assert.ok(html.length < 3000);
  });

  it("that is an empty file has no cells", () => assert.deepEqual(format.parse("\n").parts, []));

  for (const [text, message] of [
    [SAMPLE.replace('"intro",', '"intro"'), /At line 6, column 4, a comma is missing/],
    [SAMPLE.replace("{}", '{"a": 1,}'), /At line 6, .* a comma is left over/],
    ['{"nbformat": 4, "cells": [],\n}', /At line 2, column 1, .* a comma is left over/],
    [SAMPLE.replace('"id"', '"id": "a", "id"'), /the key "id" is there twice/],
    [SAMPLE.replace('   "id"', '<<<<<<< HEAD\n   "id"'), /At line 5, column 1, a merge conflict/],
    [changed((cells) => delete cells[2].source), /in cell 3, a cell has no "source"/],
    [changed((cells) => (cells[1].outputs[0].text = [7])), /in cell 2, "text" must be a string/],
    ['{"nbformat": 3, "worksheets": []}', /format 3.*jupyter nbconvert --to notebook/],
    ['{"nbformat": 5, "cells": []}', /format 5, and only format 4/],
    ['{"name": "a package"}', /the notebook has no "cells"/],
    ["[]", /the notebook must be an object/],
    ["version https://git-lfs.github.com/spec/v1\n", /git lfs pull/],
    ["```json\n" + SAMPLE, /At line 1, column 1, "```json" is not JSON/],
    [SAMPLE.replace(": 1,", ": NaN,"), /At line 19, column 23, "NaN" is not JSON/],
  ]) {
    it(`is refused with ${message}`, () =>
      assert.throws(() => format.parse(text), { code: "bad_notebook", message }));
  }

  it("is said to be half written wherever it is cut off", () => {
    for (const text of [SAMPLE, notebook(sampleCells(), 0)]) {
      for (let end = 1; end < text.trimEnd().length; end += 3)
        assert.throws(() => format.parse(text.slice(0, end)), /may be half written/, `at ${end}`);
    }
  });

  it("is refused when it nests too deep", () => {
    for (const depth of [300, 100_000]) {
      const text = `{"cells": [], "a": ${"[".repeat(depth)}${"]".repeat(depth)}}`;
      assert.throws(() => format.parse(text), { code: "too_deep" });
    }
  });
});

describe("apply, in a notebook,", () => {
  function reworded(text, ...edits) {
    const document = format.parse(text);
    const context = { path: "a.ipynb", place: (origin) => origin, canEncode: () => true };
    const writer = format.editWriter(document, context);
    for (const [from, to] of edits) {
      const line = shownLines(document, all(document)).find((each) => each.text.includes(from));
      const after = line.text.replace(from, to);
      writer.add([{ kind: "edited", origin: line, before: line.text, after }]);
    }
    return writer.text();
  }

  it("changes only the words, however the JSON is written", () => {
    for (const text of [SAMPLE, notebook(sampleCells(), 0), withJoinedSources(), inAscii(SAMPLE)]) {
      const typed = text.includes("é") ? "thé" : "th\\u00e9";
      assert.equal(
        reworded(text, ["Load", 'Read "thé"'], ["March", "April"], ["True", '"a\\b*"']),
        text
          .replace("Load", `Read \\"${typed}\\"`)
          .replace("March", "April")
          .replace("True", '\\"a\\\\b*\\"'),
      );
    }
  });

  it("skips an edit that would leave a cell empty", () => {
    assert.throws(() => reworded(SAMPLE, ["plot(orders)", ""]), /Remove the cell by hand/);
  });

  it("skips an output, and says why", () => {
    const isExplained = (error) =>
      error instanceof Skipped && /source of a cell/.test(error.message);
    assert.throws(() => reworded(SAMPLE, ["509", "510"]), isExplained);
  });
});

describe("a rewritten notebook", () => {
  const matchingOf = (before, after) => new Matching(format.parse(before), format.parse(after));
  const bundles = (matching, isAsked = () => false) => {
    const differences = differencesOf(matching);
    const asked = differences.filter(
      ({ kind, fresh }) => kind !== "move" && isAsked(slice(matching.now.text, fresh)),
    );
    const unasked = differences.filter((each) => !asked.includes(each));
    return bundlesOf(matching, unasked, (changes) => format.safeToRevert(matching, changes, asked));
  };
  const replaceIn = (cell, from, to) =>
    (cell.source = cell.source.map((line) => line.replace(from, to)));

  it("has only changes of form when it is run again or its JSON is laid out anew", () => {
    const rerun = changed((cells) =>
      cells.forEach((cell) => cell.outputs && cell.execution_count++),
    );
    const others = [0, 4].map((indent) => notebook(sampleCells(), indent));
    for (const after of [rerun, ...others, withJoinedSources()]) {
      const matching = matchingOf(SAMPLE, after);
      assert.deepEqual(
        changesIn(matching).map(({ kind }) => kind),
        ["source"],
      );
      assert.ok(differencesOf(matching).every(({ kind }) => kind === "format"));
    }
  });

  for (const [name, change] of Object.entries({
    "a word": (cells) => replaceIn(cells[0], "late", "early"),
    "a line's indent": (cells) => replaceIn(cells[1], "    check", "check"),
    "a new line": (cells) => cells[1].source.splice(1, 0, "clean(orders)\n"),
    "a new first cell": (cells) => cells.unshift(code("new", "x = 1", [stream("one\n")])),
    "a new last cell": (cells) => cells.push(markdown("new", "Goodbye")),
    "a removed cell": (cells) => cells.splice(2, 1),
    "a moved cell": (cells) => cells.unshift(...cells.splice(4, 1)),
    "a cell that moved and changed": (cells) => {
      cells.push(...cells.splice(1, 1));
      cells[5].source.unshift("import time\n");
    },
    "a split cell": (cells) =>
      cells.splice(1, 0, markdown("new", cells[0].source.splice(5).join(""))),
    "a cell's type": (cells) => (cells[4] = markdown("plot", "plot(orders)")),
    "cleared outputs": (cells) => (cells[1].outputs = []),
    "a picture": (cells) => (cells[4].outputs[0].data["image/png"] = "AAAA"),
    "a tag": (cells) => (cells[1].metadata = { tags: ["skip"] }),
    "every cell": (cells) => cells.splice(0, Infinity),
  })) {
    it(`lists ${name} as one change, which Revert takes back exactly`, () => {
      const after = changed(change);
      const [only, ...others] = bundles(matchingOf(SAMPLE, after));
      assert.deepEqual(others, []);
      assert.equal(
        only.pieces.every(({ kind }) => kind === "format"),
        false,
      );
      assert.equal(applySplices(after, only.undo), SAMPLE);
    });
  }

  it("keeps what was asked for when a cell is moved back, or else has no Revert", () => {
    const asked = (cells) => replaceIn(cells[1], "True", "False");
    const isAsked = (text) => text.includes("False");
    const moved = changed((cells) => (asked(cells), cells.push(...cells.splice(1, 1))));
    const [move] = bundles(matchingOf(SAMPLE, moved), isAsked);
    assert.equal(applySplices(moved, move.undo), changed(asked));

    const split = changed((cells) => {
      asked(cells);
      cells.splice(2, 0, code("new", cells[1].source.splice(2).join("")));
    });
    const changes = bundles(matchingOf(SAMPLE, split), isAsked);
    assert.deepEqual(
      changes.map(({ undo }) => undo),
      [[]],
    );
  });

  it("lists just what changed when cells move, are run again and are laid out anew", () => {
    const after = changed((cells) => {
      cells[1].outputs[0].text = ["600 rows\n"];
      cells.splice(1, 0, ...cells.splice(4, 1));
    }, 2);
    const listed = bundles(matchingOf(SAMPLE, after)).map((bundle) =>
      bundle.pieces[0].kind === "format" ? "format" : wordsOf(bundle, "after"),
    );
    assert.deepEqual(listed.sort(), ["600 rows", "format", "plot(orders)\n<Figure>"]);
  });

  it("shows removed text where the page had it, which is not its order in the file", () => {
    for (const [change, side, neighbour] of [
      [(cells) => (cells[1].outputs = []), "after", '"rows")'],
      [(cells) => cells[1].source.shift(), "before", "for order"],
      [(cells) => cells.splice(2, 1), "after", "two dates"],
    ]) {
      const matching = matchingOf(SAMPLE, changed(change));
      const [removal] = changesIn(matching);
      assert.equal(removal.side, side);
      assert.ok(shownText(matching.now, removal.span).includes(neighbour), neighbour);
    }
  });

  it("tells all the words of changes that are reverted as one", () => {
    const after = changed((cells) => {
      cells.unshift(...cells.splice(5, 1));
      cells[0].source.unshift("import time\n");
    });
    const [only] = bundles(matchingOf(SAMPLE, after));
    assert.match(wordsOf(only, "after"), /import time/);
    assert.match(wordsOf(only, "after"), /rate = refunds/);
  });

  it("keeps comments on their words, and no Revert puts a word in another cell", () => {
    const [firstSeed, runs] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 200)];
    const tally = { kept: 0, followed: 0, reverts: 0 };
    for (let seed = firstSeed; seed < firstSeed + runs; seed++) {
      const { before, after } = rewrittenNotebook(seed);
      const matching = matchingOf(before, after);
      for (const { 0: word, index } of before.matchAll(WORD)) {
        const now = after.search(new RegExp(`${word}\\b`));
        if (now < 0) continue;
        const origin = { start: index, end: index + word.length, precision: "exact" };
        const found = follow(origin, word, matching.now, { matching });
        assert.equal(found?.span.start ?? now, now, `seed ${seed}, ${word}`);
        tally.kept++;
        if (found) tally.followed++;
      }
      for (const { pieces, undo } of bundles(matching)) {
        if (pieces.every(({ kind }) => kind === "format")) continue;
        const { cells } = JSON.parse(format.parse(applySplices(after, undo)).text);
        assert.equal(new Set(cells.map(({ id }) => id)).size, cells.length, `seed ${seed}`);
        for (const cell of cells) {
          const words = JSON.stringify(cell).match(WORD) ?? [];
          assert.ok(
            words.every((word) => word.startsWith(cell.id)),
            `seed ${seed}`,
          );
          assert.equal("outputs" in cell, cell.cell_type === "code", `seed ${seed}`);
        }
        tally.reverts++;
      }
    }
    assert.ok(tally.followed >= tally.kept * 0.99 && tally.reverts > runs, JSON.stringify(tally));
  });
});
