import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock } from "node:test";
import fc from "fast-check";
import { layoutOf } from "../../src/documents/document";
import { groupStarts } from "../../src/documents/lineGroups";
import { Run } from "../../src/documents/run";
import { readLines, shownLines } from "../../src/documents/shownLines";
import { readmes } from "../support/corpus";
import { dialects } from "../support/dialects";
import { notebook, sampleCells } from "../support/notebooks";
import { parseDocument } from "../support/parse";
import { seeded, soup } from "../support/soup";
import { times } from "../support/times";

describe("the shown lines of a block", () => {
  /** Answers with how many times it divided a block. */
  function expectSameInGroups(kind, text) {
    const document = parseDocument(kind, text);
    return document.parts.reduce((cuts, _part, block) => {
      const [source, elements] = [layoutOf(document), document.elements(block)];
      const starts = groupStarts(source, elements, 1);
      const groups = starts.map((start, at) => readLines(source, elements, start, starts[at + 1]));
      assert.deepEqual(groups.flat(), readLines(source, elements, starts[0]), text);
      return cuts + starts.length - 1;
    }, 0);
  }

  it("are the same in groups as whole, in real documents", () => {
    const documents = [
      ...readmes()
        .slice(0, 30)
        .map(({ markdown }) => ["markdown", markdown]),
      ...dialects().map(({ markdown }) => ["markdown", markdown]),
      ["html", readFileSync("test/fixtures/awkward.html", "utf8")],
      ["ipynb", notebook(sampleCells())],
    ];
    const cuts = documents.reduce((sum, each) => sum + expectSameInGroups(...each), 0);
    assert.ok(cuts > 500, `Only ${cuts} cuts were made.`);
  });

  for (const kind of ["markdown", "html"]) {
    it(`are the same in groups as whole, in soups of ${kind}`, () => {
      const check = (text) => void expectSameInGroups(kind, text);
      fc.assert(fc.property(soup(kind), check), seeded(500));
    });
  }

  for (const [shape, kind, text] of [
    ["table", "markdown", `| A |\n| - |\n${times(900, (at) => `| Line ${at} |\n`)}`],
    ["code block", "markdown", `~~~\n${times(900, (at) => `Line ${at}\r\n`)}~~~\n`],
    ["page", "html", times(900, (at) => `<p>Line <b>${at}</b></p>`)],
    ["listing", "html", `<pre>${times(900, (at) => `Line <b>${at}</b>\n`)}</pre>`],
  ]) {
    it(`are each found by their place in a long ${shape}`, () => {
      const document = parseDocument(kind, text);
      const places = [...text.matchAll(/Line/g)].map(({ index }) => index);
      const at = (start, end) => shownLines(document, { start, end }).map((line) => line.text);
      for (const [number, start] of places.entries()) {
        assert.deepEqual(at(start, start + 1), [`Line ${number}`]);
        if (number > 0)
          assert.deepEqual(at(places[number - 1], start + 1), [
            `Line ${number - 1}`,
            `Line ${number}`,
          ]);
      }
    });

    it(`are mapped only near the place that is asked for in a long ${shape}`, () => {
      const document = parseDocument(kind, text);
      const list = mock.method(Run.prototype, "list");
      const glyphsMapped = (span) => {
        shownLines(document, span);
        return list.mock.calls.reduce((sum, { result }) => sum + result.starts.length, 0);
      };
      const near = glyphsMapped({ start: text.length >> 1, end: (text.length >> 1) + 1 });
      const whole = glyphsMapped({ start: 0, end: text.length });
      list.mock.restore();
      assert.ok(near > 0 && near < whole / 2, `${near} of ${whole} glyphs were mapped.`);
    });
  }
});
