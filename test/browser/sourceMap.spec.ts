/**
 * Any visible selection maps to the source characters that produced it. The judge needs no map of
 * its own: if a source letter made a glyph, changing that letter changes that glyph and no other.
 */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { buildSync } from "esbuild";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import emoji from "markdown-it-emoji/lib/data/full.mjs";
import { parseFragment } from "parse5";
import { locatePick, visibleText } from "../../src/documents/locate";
import { commonMarkExamples, commonMarkSpec, readmes } from "../support/corpus";
import { DIALECTS, dialects } from "../support/dialects";
import { parseDocument } from "../support/parse";
import { seeded, soup } from "../support/soup";

const SEED = 20_261_225;
const NO_FETCHES = `<meta http-equiv="Content-Security-Policy" content="default-src 'none'">`;
const HEAD = `<meta charset="utf-8">`;
const probe = buildSync({
  entryPoints: ["test/browser/sourceMapProbe.ts"],
  bundle: true,
  write: false,
});
const choice = fc.tuple(
  fc.noBias(fc.nat(99_999)).map((n) => n / 100_000),
  fc.nat(120),
);

function served(kind, document) {
  return kind === "html" ? document.stamped(HEAD) : HEAD + document.render().join("");
}

/** What a piece of source shows when it stands alone. */
function decoded(source) {
  if (source.length === 1) return source === "\0" ? "\uFFFD" : source;
  if (/^\\.$/.test(source)) return source[1];
  if (/^:.+:$/.test(source)) return emoji[source.slice(1, -1)];
  return parseFragment(source).childNodes[0].value;
}

async function check(page, kind, documents, perDocument, mayLackRange = false) {
  // It stays in force for each document that is written over this one. Repeated, it would pile up.
  await page.setContent(NO_FETCHES);
  await page.evaluate(probe.outputFiles[0].text);
  const tally = { exact: 0, block: 0, proven: 0, wrong: [] };
  for (const [index, { name, text }] of documents.entries()) {
    const document = parseDocument(kind, text);
    const html = served(kind, document);
    const choices = fc.sample(choice, { seed: SEED + index, numRuns: perDocument });
    const shown = await page.evaluate(
      ([html, all]) => window.probe.select(html, all),
      [html, choices],
    );
    const wrong = (why, at) =>
      tally.wrong.push(`${name}: ${why} at ${JSON.stringify(text.slice(at, at + 30))}`);
    const exact = [];
    const mutations = [];

    for (const selection of shown.selections) {
      const origin = locatePick(document, selection.place);
      if (!origin && !mayLackRange) wrong("no range", 0);
      tally[origin?.precision ?? "block"]++;
      if (origin?.precision !== "exact") continue;
      exact.push({
        ...selection,
        placement: visibleText(document, origin).placement,
        at: origin.start,
      });
      for (const end of ["first", "last"]) {
        const glyph = locatePick(document, {
          first: selection.place[end],
          last: selection.place[end],
        });
        const source = text.slice(glyph.start, glyph.end);
        if (end === "first" ? glyph.start !== origin.start : glyph.end !== origin.end)
          wrong("loose end", glyph.start);
        // The name of a box, such as `tip`, is shown with a capital.
        if (!decoded(source)?.toLowerCase().includes(shown.text[selection[end]].toLowerCase()))
          wrong("other character", glyph.start);
        if (!/^[a-z]$/i.test(source)) continue;
        const mutated =
          text.slice(0, glyph.start) + (source === "q" ? "z" : "q") + text.slice(glyph.end);
        mutations.push({
          html: served(kind, document.withText(mutated)),
          expected: selection[end],
          at: glyph.start,
        });
      }
    }

    const [texts, back] = await page.evaluate(
      ([pages, placements]) => [window.probe.textsOf(pages), window.probe.glyphsAt(placements)],
      [mutations.map(({ html }) => html), exact.map(({ placement }) => placement)],
    );
    const [unchanged] = await page.evaluate((html) => window.probe.textsOf([html]), html);
    for (const [at, mutation] of mutations.entries()) {
      // A letter of a link label or a scheme also changes the structure, and proves nothing.
      if (texts[at].length !== shown.text.length || unchanged !== shown.text) continue;
      if (texts[at][mutation.expected] === shown.text[mutation.expected])
        wrong("other place", mutation.at);
      else tally.proven++;
    }
    for (const [at, { first, last, at: offset }] of exact.entries()) {
      // An entity or emoji can be several glyphs, which are highlighted together.
      const [from, to] = back[at];
      const beyond = shown.text.slice(from, first) + shown.text.slice(last + 1, to + 1);
      if (from < 0 || from > first || to < last || /[ -~]/.test(beyond))
        wrong("highlighted elsewhere", offset);
    }
  }
  console.log(
    `${test.info().title}: ${tally.exact} exact, ${tally.block} block, ${tally.proven} ends proven`,
  );
  expect(tally.wrong).toEqual([]);
  expect(tally.proven).toBeGreaterThan(tally.exact);
  return tally.exact / (tally.exact + tally.block);
}

const markdownOf = ({ name, markdown }) => ({ name, text: markdown });
const withLineEnds = (file) =>
  ["\n", "\r\n"].map((end) => ({
    name: file,
    text: readFileSync(file, "utf8").replaceAll("\n", end),
  }));

test.describe.configure({ timeout: 240_000 });

test("the CommonMark examples", async ({ page }) => {
  expect(commonMarkExamples).toHaveLength(652);
  expect(
    await check(page, "markdown", commonMarkExamples.map(markdownOf), 5),
  ).toBeGreaterThanOrEqual(0.99);
});

test("real READMEs and the CommonMark spec", async ({ page }) => {
  const documents = [...readmes().map(markdownOf), { name: "spec", text: commonMarkSpec }];
  expect(documents.length).toBeGreaterThan(100);
  expect(await check(page, "markdown", documents, 5)).toBeGreaterThanOrEqual(0.99);
});

test("GitHub's extensions, with LF and CRLF", async ({ page }) => {
  // Maths and footnotes are dense here, and those say `block`.
  expect(
    await check(page, "markdown", withLineEnds("test/fixtures/awkward.md"), 400),
  ).toBeGreaterThan(0.75);
});

test("the Markdown of other tools, with LF and CRLF", async ({ page }) => {
  const documents = dialects().flatMap(({ name }) => withLineEnds(join(DIALECTS, name)));
  expect(await check(page, "markdown", documents, 20)).toBeGreaterThan(0.95);
});

test("HTML made from READMEs", async ({ page }) => {
  const markdown = new MarkdownIt({ html: true });
  const pages = readmes()
    .filter((_, index) => index % 4 === 0)
    .map((readme) => ({
      name: readme.name,
      text: markdown.render(readme.markdown),
    }));
  expect(await check(page, "html", pages, 8)).toBeGreaterThanOrEqual(0.99);
});

test("awkward HTML, with LF and CRLF", async ({ page }) => {
  expect(
    await check(page, "html", withLineEnds("test/fixtures/awkward.html"), 400),
  ).toBeGreaterThanOrEqual(0.99);
});

const FOUND_BY_SOUPS = {
  markdown: [
    "A first paragraph that cites[^n]\n\n[^n]: a note.\n\nThe second.\n",
    "[^a]: One.\n\nBody\n\n[^b]: Two notes.",
  ],
  html: ["\u00a0<br>"],
};

for (const kind of ["markdown", "html"]) {
  test(`seeded soups of ${kind}`, async ({ page }) => {
    if (process.env.RUNS) test.setTimeout(0);
    const soups = [...FOUND_BY_SOUPS[kind], ...fc.sample(soup(kind), seeded(100))];
    const documents = soups.map((text) => ({ name: JSON.stringify(text), text }));
    // Text that the browser's repairs have changed cannot be told from text that a script wrote.
    expect(await check(page, kind, documents, 6, kind === "html")).toBeGreaterThan(0.6);
  });
}
