import assert from "node:assert/strict";
import { decodeHTML } from "entities";
import MarkdownIt from "markdown-it";
import { rewriteCase } from "../support/rewrites";
import { hasCoincidence, twinFinder } from "../support/rewrites/fairness";
import { Lineage, unitsOf } from "../support/rewrites/lineage";
import { paragraph, spelled, visibleText } from "../support/rewrites/model";
import { printHtml } from "../support/rewrites/printHtml";
import { printMarkdown } from "../support/rewrites/printMarkdown";
import { Random } from "../support/rewrites/random";
import { rewrite, stepNames } from "../support/rewrites/rewrite";

const markdown = new MarkdownIt({ html: true });
const seeds = [...Array(50).keys()];
const squeezed = (text) => text.replace(/\s+/g, " ").trim();
const slice = (text, { start, end }) => text.slice(start, end);

function textOf(html) {
  const withoutInlineTags = html.replace(/<\/?(a|em|strong|code)\b[^>]*>/g, "");
  return squeezed(decodeHTML(withoutInlineTags.replace(/<[^>]*>/g, " ")));
}

/** Stock markdown-it shows a tick box as text. */
const withoutTickBoxes = (html) => html.replace(/<li>\[[ x]\] /g, "<li>");

/** Each block of a page as its tag and its own text. */
function blocksIn(html) {
  const starts = /<(p|h\d|li|tr|pre)\b[^>]*>(.*?)(?=<(?:p|h\d|li|tr|pre)\b|$)/gs;
  return [...html.matchAll(starts)].map(([, tag, content]) => `${tag} ${textOf(content)}`.trim());
}

function renderedElement(kind, tag, source) {
  if (kind === "html") return textOf(source);
  if (tag === "td") return textOf(markdown.renderInline(source));
  if (tag === "tr") return textOf(markdown.renderInline(source.replace(/(?<!\\)\|/g, " ")));
  const unquoted = tag === "p" ? source.replaceAll("\n> ", "\n") : source;
  return textOf(withoutTickBoxes(markdown.render(unquoted)));
}

describe("the generator of rewrites", () => {
  let cases;
  before(() => {
    cases = seeds.flatMap((seed) => [
      { seed, kind: "markdown", ...rewriteCase(seed, "markdown") },
      { seed: -seed - 1, kind: "html", ...rewriteCase(-seed - 1, "html") },
    ]);
  });

  function forEachComment(check) {
    for (const rewritten of cases) {
      for (const comment of rewritten.comments) {
        check(comment, rewritten, `${rewritten.kind} ${rewritten.seed} ${JSON.stringify(comment)}`);
      }
    }
  }

  it("gives the same case for the same seed", () => {
    for (const { seed, kind, ...first } of cases.slice(0, 10).reverse()) {
      assert.deepEqual(rewriteCase(seed, kind), first);
    }
    assert.equal(new Set(cases.map(({ before }) => before)).size, cases.length);
  });

  it("shows a selection's quote at its span, and where it is now", () => {
    const wordsAt = (text, span) => squeezed(slice(text, span).replaceAll("\n> ", " "));
    forEachComment(({ type, span, quote, fate, now, block }, { before, after }, message) => {
      assert.equal(now !== null, type === "selection" && fate === "kept", message);
      assert.equal(block === null, fate === "deleted", message);
      if (type === "selection") assert.equal(wordsAt(before, span), quote, message);
      if (!now) return;
      assert.equal(wordsAt(after, now), quote, message);
      assert.ok(block.start <= now.start && now.end <= block.end, message);
    });
  });

  it("shows an element's quote at its span, and in its block if it was kept", () => {
    const unlabelled = (text) =>
      squeezed(text.replace(/Phase \d+:|\d+\.\d+|T\d{3}|FR-\d{3}:|R\d+/g, ""));
    forEachComment(({ type, tag, span, quote, fate, block }, { kind, before, after }, message) => {
      if (type !== "element") return;
      assert.equal(renderedElement(kind, tag, slice(before, span)), quote, message);
      if (!block) return;
      const quoteNow = renderedElement(kind, tag, slice(after, block));
      assert.equal(unlabelled(quoteNow) === unlabelled(quote), fate === "kept", message);
    });
  });

  it("prints what renders as the model's blocks and words", () => {
    for (const seed of seeds) {
      const { original, rewritten } = rewrite(new Random(seed), "markdown");
      for (const { blocks, style } of [original, rewritten]) {
        const expected = unitsOf(blocks).map(({ tag, passages }) =>
          squeezed(`${tag} ${passages.map(visibleText).join(" ")}`),
        );
        const rendered = withoutTickBoxes(markdown.render(printMarkdown(blocks, style).text));
        assert.deepEqual(blocksIn(rendered), expected, `markdown ${seed}`);
        assert.deepEqual(blocksIn(printHtml(blocks, style).text), expected, `html ${seed}`);
      }
    }
  });

  it("takes every kind of step", () => {
    const taken = new Set(cases.flatMap(({ steps }) => steps.map((step) => step.split(":")[0])));
    assert.deepEqual([...taken].sort(), stepNames.toSorted());
  });

  it("gives both types of comment every fate, and seldom leaves a doubt", () => {
    const comments = cases.flatMap(({ comments }) => comments);
    assert.ok(comments.length > 35 * cases.length);
    assert.equal(new Set(comments.map(({ type, fate }) => type + fate)).size, 6);
    assert.ok(comments.filter(({ equally }) => equally.length).length < comments.length / 50);
  });

  describe("fairness", () => {
    const [top, middle, bottom, twin, otherTwin, fresh] = [
      "At the top",
      "Half way",
      "Last of all",
      "Owner: TBD",
      "Owner: TBD",
      "Something new",
    ].map((text) => paragraph(spelled(text)));
    const lineageOf = (before, after) => new Lineage(unitsOf(before), unitsOf(after));

    function rivalsOfTwin(before, after) {
      const lineage = lineageOf(before, after);
      return twinFinder(lineage)(lineage.before[before.indexOf(twin)]).map(({ id }) => id);
    }

    it("rejects a deleted block whose place or text comes back", () => {
      const before = [top, twin, middle, bottom];
      assert.ok(hasCoincidence(lineageOf(before, [top, fresh, middle, bottom])));
      assert.ok(hasCoincidence(lineageOf(before, [top, middle, bottom, otherTwin])));
      assert.ok(!hasCoincidence(lineageOf(before, [top, middle, bottom, fresh])));
    });

    it("lists a twin only if neither neighbours nor order tell them apart", () => {
      const adjacent = [top, twin, otherTwin, bottom];
      const apart = [top, twin, middle, otherTwin, bottom];
      assert.deepEqual(rivalsOfTwin(adjacent, adjacent), []);
      assert.deepEqual(rivalsOfTwin(adjacent, [top, otherTwin, bottom]), [otherTwin.id]);
      assert.deepEqual(rivalsOfTwin(apart, [top, middle, otherTwin, bottom]), []);
      assert.deepEqual(rivalsOfTwin(apart, [top, otherTwin, middle, twin, bottom]), [otherTwin.id]);
    });
  });
});
