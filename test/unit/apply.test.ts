import assert from "node:assert/strict";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { literalSplices } from "../../src/documents/apply/literalText";
import { Skipped } from "../../src/documents/apply/skipped";
import { MarkdownEdits } from "../../src/documents/formats/markdown/apply/markdownEdits";
import { placedUnits } from "../../src/documents/formats/markdown/apply/markdownUnits";
import { MarkdownDocument } from "../../src/documents/formats/markdown/markdownDocument";
import { escapeText, isBlock, tagOf, tokensOf } from "../../src/documents/markup";
import { shownLines } from "../../src/documents/shownLines";
import { applySplices } from "../../src/documents/splice/splice";
import { readmes } from "../support/corpus";

/** Rewords the first line of a document that shows `from`, as an edit that knows only its words. */
function reworded(markdown, from, to, isMdx = false) {
  const document = new MarkdownDocument(markdown);
  const lines = shownLines(document, { start: 0, end: markdown.length });
  const line = lines.find(({ text }) => text.includes(from));
  const edits = new MarkdownEdits(document, isMdx);
  edits.add([{ sentences: line, before: line.text, after: line.text.replace(from, () => to) }]);
  return edits.text;
}

/** Deletes the first element with a tag, as the page's editor would. */
function without(markdown, tag) {
  const document = new MarkdownDocument(markdown);
  const units = placedUnits(document, 0);
  const [start, end] = ["open", "close"].map((edge) =>
    units.findIndex(({ token }) => token[edge] === tag),
  );
  const edits = new MarkdownEdits(document, false);
  const before = tokensOf(units.slice(start, end + 1));
  edits.add([{ from: { ...units[start].element, tag }, to: null, before, after: [] }]);
  return edits.text;
}

describe("apply, in Markdown,", () => {
  it("deletes a paragraph, and leaves the quote or callout after it whole", () => {
    assert.equal(without("A\n\n> [!tip]\n> B", "p"), "> [!tip]\n> B");
    assert.equal(without("> A\n>\n> > B", "p"), "> > B");
    assert.equal(without("> A\n>\n> B", "p"), "> B");
  });

  it("says why it leaves the deletion of a comment to the agent", () => {
    assert.throws(() => without("<!-- A -->\n\nB", "details"), /removes an HTML comment/);
  });

  for (const [name, markdown, from, to, expected] of [
    [
      "keeps markup",
      "A **new ledger** and [a link](x 't').",
      "new",
      "old",
      "A **old ledger** and [a link](x 't').",
    ],
    [
      "changes a link's text",
      "See [the docs][d].\n\n[d]: x",
      "docs",
      "manual",
      "See [the manual][d].\n\n[d]: x",
    ],
    ["drops markup that is left empty", "A **bold** word.", "bold ", "", "A word."],
    [
      "keeps a line end inside a replacement",
      "One two\nthree four",
      "two three",
      "2 3",
      "One 2\n3 four",
    ],
    ["keeps a line end beside a deletion", "One two\nthree four", "three ", "", "One two\nfour"],
    ["keeps a quote's marks and CRLF", "> One two\r\n> three", "two", "2", "> One 2\r\n> three"],
    ["leaves escapes and entities", "1 \\* 2 &amp; three", "three", "3", "1 \\* 2 &amp; 3"],
    ["escapes only where it must", "Use it.", "it", "snake_case * 2", "Use snake_case * 2."],
    ["escapes what would be markup", "Use it.", "it", "*this* <b>", "Use \\*this\\* \\<b>."],
    ["escapes a pipe in a cell", "| a |\n| - |\n| b |", "b", "b|c", "| a |\n| - |\n| b\\|c |"],
    ["escapes the start of a list", "One thing", "One", "1. One", "1\\. One thing"],
    [
      "keeps a link's label",
      "See [docs].\n\n[docs]: x",
      "docs",
      "it",
      "See [it][docs].\n\n[docs]: x",
    ],
    ["makes room for a backtick in code", "Run `a b`.", "b", "`", "Run `` a ` ``."],
    ["escapes nothing in code", "Run `a b`.", "b", "*b*", "Run `a *b*`."],
    [
      "escapes by entity in HTML",
      "<div>\nA word\n</div>",
      "word",
      "<word>",
      "<div>\nA &lt;word>\n</div>",
    ],
    ["lets an address become a link", "See it.", "it", "https://a.org", "See https://a.org."],
    [
      "keeps an empty anchor",
      '# <a id="x"></a>One <em> two </em>',
      "One",
      "1",
      '# <a id="x"></a>1 <em> two </em>',
    ],
    ["keeps a comment", "One <!-- why --> two", "two", "2", "One <!-- why --> 2"],
    ["changes a comment", "One <!-- why --> two", "why", "how", "One <!-- how --> two"],
    ["changes a container's title", ":::tip[One]\nA\n:::", "One", "Two", ":::tip[Two]\nA\n:::"],
    ["keeps an admonition's indent", "!!! tip\n    A\n    b", "A", "An", "!!! tip\n    An\n    b"],
    ["changes a tab's title", '=== "One"\n    A', "One", "Two", '=== "Two"\n    A'],
    ["changes a callout", "> [!info] One\n> two", "two", "2", "> [!info] One\n> 2"],
    ["keeps a wiki link", "See [[Other|this]] now", "this", "that", "See [[Other|that]] now"],
    ["keeps marked text", "A ==big deal== here", "big", "small", "A ==small deal== here"],
    ["keeps a heading's id", "# One {#a}", "One", "Two", "# Two {#a}"],
    ["keeps a placeholder", "Use <your key> now", "now", "here", "Use <your key> here"],
    [
      "keeps a formula and a footnote",
      "A $x$ b[^1] c\n\n[^1]: d",
      "c",
      "e",
      "A $x$ b[^1] e\n\n[^1]: d",
    ],
  ]) {
    it(name, () => assert.equal(reworded(markdown, from, to), expected));
  }

  it("escapes braces for MDX", () => assert.equal(reworded("A b", "b", "{b}", true), "A \\{b\\}"));

  for (const [name, markdown, from, to] of [
    ["the end of a comment inside one", "A <!-- b --> c", "b", "--> d <!--"],
    ["a colon in front matter", "---\ntitle: Plan\n---\n", "Plan", "Plan: two"],
  ]) {
    it(`skips ${name}`, () => assert.throws(() => reworded(markdown, from, to), Skipped));
  }

  it("makes at least 95% of random word edits in real READMEs, and corrupts none", () => {
    // Another renderer than ours, so that a fault in our proof cannot hide itself.
    const stock = new MarkdownIt({ html: true });
    const html = (markdown) => stock.render(markdown).replace(/\s+/g, "");
    const documents = readmes().filter(
      ({ markdown }) => markdown.length < 12_000 && !markdown.includes("Zq"),
    );
    const typed = fc.constantFrom(
      "Zq",
      "Zq two words",
      "Zq*",
      "Zq_a_b",
      "Zq & <i>",
      "Zq|",
      "[Zq]",
      "Zqé😀",
    );
    const plan = fc.tuple(
      fc.nat(),
      fc.nat(),
      fc.constantFrom("replace", "insert", "delete"),
      typed,
    );
    const runs = Number(process.env.RUNS ?? 300);
    const corrupted = [];
    let made = 0;
    for (const [which, where, how, text] of fc.sample(plan, {
      numRuns: runs,
      seed: 6,
      unbiased: true,
    })) {
      const readme = documents[which % documents.length];
      const { name, markdown } = readme;
      const document = (readme.document ??= new MarkdownDocument(markdown));
      readme.words ??= document.render().flatMap((_html, block) => {
        const units = placedUnits(document, block);
        const open = [];
        return units.flatMap(({ token, text, span }, at) => {
          if ("open" in token) open.push(token.attributes.class);
          if ("close" in token) open.pop();
          // The other renderer does not show these, so it cannot check them.
          const isSource = open.includes("aside") || open.includes("source");
          // It also reads a wiki link as text, and a placeholder such as <your name> as a tag.
          const isForeign = /(\[\[|<)[\w ]*$/.test(markdown.slice(span.start - 30, span.start));
          return /^\p{L}{2}/u.test(text) && !isSource && !isForeign ? [{ units, at }] : [];
        });
      });
      const { units, at } = readme.words[where % readme.words.length];
      const start = units.findLastIndex(({ token }, index) => index < at && isBlock(token)) + 1;
      const end =
        (units.findIndex(({ token }, index) => index > at && isBlock(token)) + 1 ||
          units.length + 1) - 1;
      const isListing = tagOf(units[start - 1]?.token ?? { text: "" }) === "pre";
      const line = units.slice(start - Number(isListing), end + Number(isListing));
      const { text: word, span } = units[at];
      const fresh = { replace: text, insert: `${word} ${text}`, delete: "" }[how];
      const after = line.flatMap((unit) =>
        unit !== units[at] ? unit : fresh ? { text: fresh, token: { text: fresh } } : [],
      );
      const edits = new MarkdownEdits(document, false);
      const from = isListing ? { ...line[0].element, tag: "pre" } : span;
      try {
        edits.add([{ from, to: null, before: tokensOf(line), after: tokensOf(after) }]);
      } catch (error) {
        if (!(error instanceof Skipped)) throw error;
        continue;
      }
      made++;
      const message = `${how} "${word}" with "${text}" in ${name}`;
      const [before, now] = [html(markdown), html(edits.text)];
      if (how === "delete") {
        const letters = (page) => page.replace(/<[^>]*>/g, "").length;
        if (letters(now) !== letters(before) - word.length) corrupted.push(message);
      } else {
        // Inside raw HTML, a > needs no escape.
        const shown = escapeText(text).replace(/\s+/g, "");
        const undone = now.replace(shown, "\0").replace(shown.replace("&gt;", ">"), "\0");
        if (undone.replace("\0", how === "replace" ? word : "") !== before) corrupted.push(message);
      }
      const lines = markdown.split("\n");
      const changed = edits.text.split("\n").filter((each) => !lines.includes(each));
      if (changed.length > 2) corrupted.push(message);
    }
    console.log(`\n  apply made ${made} of ${runs} word edits`);
    assert.deepEqual(corrupted, []);
    assert.ok(made >= runs * 0.95);
  });
});

describe("apply, in HTML and templates,", () => {
  const written = (source, before, after, isTemplate = false) => {
    const style = { isTemplate, canEncode: (character) => character !== "😀" };
    const splices = literalSplices(
      source,
      { start: 0, end: source.length },
      { before, after },
      style,
    );
    return applySplices(source, splices);
  };

  it("changes only the words", () =>
    assert.equal(
      written(
        "Fresh <b>fish</b> &amp;\n  chips",
        "Fresh fish & chips",
        "Fresh cod & chips <now> 😀",
      ),
      "Fresh <b>cod</b> &amp;\n  chips &lt;now&gt; &#128512;",
    ));
  it("keeps braces from becoming code", () =>
    assert.equal(written("It&apos;s x", "It's x", "Ana's {x}", true), "Ana&apos;s &#123;x&#125;"));
  it("skips text that is no longer there, or that takes a tag with it", () => {
    assert.throws(() => written("Other words", "Some words", "Few words"), /has changed/);
    assert.throws(() => written("A <b>big</b> fish", "A big fish", "A fish"), /by hand/);
  });
});
