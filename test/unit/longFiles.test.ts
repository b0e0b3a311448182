import assert from "node:assert/strict";
import fc from "fast-check";
import { parse, serialize } from "parse5";
import { tokensAround } from "../../src/documents/check/formatting";
import { elementPatch } from "../../src/documents/elementPatch";
import { HtmlDocument } from "../../src/documents/formats/html/htmlDocument";
import { MarkdownDocument } from "../../src/documents/formats/markdown/markdownDocument";
import { NotebookDocument } from "../../src/documents/formats/notebook/notebookDocument";
import { patchBetween, webPatchBetween } from "../../src/documents/patch";
import { overlap } from "../../src/documents/spans";
import { project } from "../../src/documents/splice/project";
import { sourceTokens } from "../../src/documents/splice/sourceTokens";
import { applySplices } from "../../src/documents/splice/splice";
import { styleOf } from "../../src/documents/splice/spliceWriter";
import { leadAfter, Stretches, stretchesOf } from "../../src/documents/splice/stretches";
import { bareToken } from "../../src/documents/splice/tokensAt";
import { code, markdown, notebook, stream } from "../support/notebooks";
import { seeded, soup } from "../support/soup";
import { times } from "../support/times";

const mapOf = (document) =>
  document.parts.map((_part, block) =>
    document.elements(block).map(({ tag, span, attributes, opaque, run }) => {
      return { tag, span, attributes, opaque, nodes: run.nodes, ...run.list() };
    }),
  );

describe("a long HTML file", () => {
  const blocks = fc.constantFrom(
    ...["<p>", "</p>", "<div>", "</div>", "<ul><li>", "<li>", "</ul>", "<h2>", "</h2>", "<dd>"],
    ...["<table>", "<tr>", "<td>", "</table>", "<b>", "</b>", "<form>", "</form>", "word "],
  );
  const pieces = fc.oneof({ arbitrary: blocks, weight: 8 }, soup("html", 2));
  const page = fc.array(pieces, { maxLength: 40, size: "max" }).map((all) => all.join(""));

  it("is parsed after a cut as it is after the cut's lead", () => {
    let cuts = 0;
    const check = (text) => {
      const stretches = new Stretches(text, 1);
      const inSource = (tokens, from) =>
        tokens
          .filter(
            ({ span, text }) => text === undefined && span.start >= from && span.end > span.start,
          )
          // The parser gives no place to the end tag of an element that it implied.
          .filter(({ close }) => close !== "body" && close !== "html")
          .map((token) => [bareToken(token), token.span]);
      for (let cut = stretches.around({ start: 0, end: 0 }); cut.nextLead; cuts++) {
        const { end, nextLead } = cut;
        const alone = nextLead + text.slice(end);
        assert.deepEqual(
          inSource(sourceTokens(alone, end - nextLead.length), end),
          inSource(sourceTokens(text), end),
        );
        // What follows a mark at the cut includes the elements that the parser implied or reopened.
        const after = (head) =>
          serialize(parse(`${head}<!--cut-->${text.slice(end)}`)).split("<!--cut-->")[1];
        assert.equal(after(nextLead), after(text.slice(0, end)));
        cut = stretches.around({ start: end, end });
      }
    };
    fc.assert(fc.property(page, check), seeded(600));
    assert.ok(cuts > 500, `Only ${cuts} cuts were made.`);
  });

  it("is not cut where the parser remembers more than its open containers", () => {
    assert.equal(leadAfter("<!doctype html><div><p>a<p>"), "<!doctype html><html><body><div><p>");
    assert.equal(leadAfter("<table><tr>"), "<html><body><table><tbody><tr>");
    for (const html of [
      ...["<p><b>a</p><p>", "<p><b>a</p><table><tr>", "<div><form></div><p>", "<table><div>"],
      ...["<table><td><p>", "<!-- <p>", "<script><p>", "<template><p>", '<a title="<p>'],
    ])
      assert.equal(leadAfter(html), undefined, html);
  });

  const text = `<!doctype html>\n<main>\n${times(2000, (at) => `<p>Line ${at} of many.</p>\n`)}</main>\n`;
  const paragraph = (...inside) => [{ open: "p", attributes: {} }, ...inside, { close: "p" }];
  const projected = (document, afters) => {
    const edits = Object.entries(afters).map(([id, after]) => {
      const before = paragraph({ text: `Line ${id} of many.` });
      return { id, group: id, from: id, to: null, before, after };
    });
    const pin = (id) => {
      const { 0: source, index: start } = new RegExp(`<p>Line ${id} .*`).exec(document.text);
      const origin = { start, end: start + source.length, tag: "p", precision: "exact" };
      return { origin, then: document, now: origin };
    };
    return project(document, edits, { pin, style: styleOf(text), isAgreed: () => false });
  };

  it("has edits saved in any of its stretches, and on both sides of a cut", () => {
    const document = new HtmlDocument(text);
    const { start, end } = stretchesOf(document).around({ start: 20_000, end: 20_000 });
    assert.ok(start > 0 && end - start < 5000);
    const atCut = Number(/\d+/.exec(text.slice(end))[0]);
    const lines = [0, atCut - 1, atCut, atCut + 1, 1999];
    const retyped = lines.map((at) => [at, paragraph({ text: `Line ${at} of few.` })]);
    const { splices, refused } = projected(document, Object.fromEntries(retyped));
    assert.deepEqual([...refused], []);
    const wanted = lines.reduce((all, at) => all.replace(` ${at} of many`, ` ${at} of few`), text);
    assert.equal(applySplices(text, splices), wanted);
  });

  it("gives the check of an edit the tokens that the whole file has there, also at a cut", () => {
    const document = new HtmlDocument(text);
    const { end: cut } = stretchesOf(document).around({ start: 20_000, end: 20_000 });
    const whole = sourceTokens(text);
    for (const start of [0, cut - 305, cut - 5, cut, cut + 300, text.length - 10]) {
      const near = { start: start - 300, end: start + 305 };
      const wanted = whole.filter(({ span }) => overlap(span, near) > 0);
      assert.ok(wanted.length > 20);
      assert.deepEqual(tokensAround(document, [{ start, end: start + 5 }]), wanted);
    }
  });

  it("does not have an edit saved that the browser would read as another tree", () => {
    const nested = paragraph({ open: "div", attributes: {} }, { text: "In" }, { close: "div" });
    const afters = { 900: nested, 1500: paragraph({ text: "Line 1500 of few." }) };
    const { splices, refused } = projected(new HtmlDocument(text), afters);
    assert.deepEqual([...refused], [["900", "unprovable"]]);
    assert.equal(applySplices(text, splices), text.replace("1500 of many", "1500 of few"));
  });

  it("is patched in the lines that changed, unless it has a script or its structure changes", () => {
    const patched = (from, to, old = text) =>
      webPatchBetween(new HtmlDocument(old), new HtmlDocument(old.replace(from, to)))?.within;
    assert.deepEqual(patched("Line 7 of", "Line seven of"), {
      ...{ block: 0, element: 9, lines: 1, added: 0 },
      old: '<p data-dr="9">Line 7 of many.</p>',
      html: '<p data-dr="9">Line seven of many.</p>',
    });
    assert.deepEqual(patched("Line 7 of", "Line 7</p><p>of"), {
      ...{ block: 0, element: 9, lines: 1, added: 1 },
      old: '<p data-dr="9">Line 7 of many.</p>',
      html: '<p data-dr="9">Line 7</p><p data-dr="10">of many.</p>',
    });
    assert.equal(patched("Line 7 of", "Line 7</p><div><p>of"), undefined);
    assert.equal(patched("Line 1999 of", "Line <b>1999 of"), undefined);
    for (const script of ["<script>count()</script>", "<body onload=count()>"])
      assert.equal(patched("Line 7 of", "Line seven of", text + script), undefined);
    assert.equal(elementPatch(text, text), undefined);
  });
});

describe("a long Markdown table", () => {
  const row = (at) => `| r${at} | **b** \\| [l] ${at % 7 ? "" : "![i](u) $x$ | more"} |\n`;
  const table = (rows) => `Top\n\n| A | B |\n|-|:-:|\n${times(rows, row)}\nEnd\n\n[l]: /u\n`;

  it("is shown and mapped in slices as it is whole, also after a change", () => {
    const typed = fc.oneof(soup("markdown", 3), fc.constantFrom("x", "", "\n| new |", "\n", "\r"));
    const check = (lineEnd, at, removed, added) => {
      const before = table(130).replaceAll("\n", lineEnd);
      const start = at % before.length;
      const after = before.slice(0, start) + added + before.slice(start + removed);
      const previous = new MarkdownDocument(before);
      previous.render();
      const sliced = previous.withText(after);
      // No table is sliced in a file with a footnote.
      const whole = new MarkdownDocument(`${after}\n\n[^unused]: Note`);
      const blocks = sliced.parts.length;
      fc.pre(whole.parts.length === blocks + 1 && whole.parts.at(-2).span.end <= after.length);
      assert.deepEqual(sliced.render(), whole.render().slice(0, blocks));
      assert.equal(JSON.stringify(mapOf(sliced)), JSON.stringify(mapOf(whole).slice(0, blocks)));
    };
    const lineEnd = fc.constantFrom("\n", "\r\n");
    fc.assert(fc.property(lineEnd, fc.noBias(fc.nat()), fc.nat(60), typed, check), seeded(60));
  });

  it("is patched in the one cell that changed", () => {
    const before = new MarkdownDocument(table(1000));
    const { blocks, within } = patchBetween(
      before,
      before.withText(before.text.replace("r1 ", "one ")),
    );
    assert.deepEqual(blocks, [...before.parts.keys()]);
    assert.match(within.html, /^<td data-dr="\d+">one<\/td>$/);
  });
});

describe("a notebook that is read again after a change", () => {
  it("is shown, mapped or refused as it is when read afresh", () => {
    const before = notebook([markdown("a", "# One\n\nTwo"), code("b", "x = 1", [stream("1\n2")])]);
    const outcomeOf = (read) => {
      try {
        const document = read();
        const cells = document.cells.map(({ start, end }) => [start, end]);
        const html = document.parts.map((_part, block) => document.html(block));
        return [cells, document.parts, html, mapOf(document)];
      } catch (error) {
        return error.message;
      }
    };
    const check = (start, removed, added) => {
      const after = before.slice(0, start) + added + before.slice(start + removed);
      assert.deepEqual(
        outcomeOf(() => new NotebookDocument(before).withText(after)),
        outcomeOf(() => new NotebookDocument(after)),
      );
    };
    const typed = fc.constantFrom("x", " ", "", "\\n", '"', "},{", "}");
    const start = fc.noBias(fc.nat(before.length));
    fc.assert(fc.property(start, fc.nat(2), typed, check), seeded(400));
  });
});
