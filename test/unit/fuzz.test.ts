import assert from "node:assert/strict";
import fc from "fast-check";
import { parse, serialize } from "parse5";
import { HtmlDocument } from "../../src/documents/formats/html/htmlDocument";
import { locatePick, visibleText } from "../../src/documents/locate";
import { readAlike } from "../../src/documents/matching/merging/merge";
import { unitsIn } from "../../src/documents/splice/fragments";
import { project } from "../../src/documents/splice/project";
import { elementAt, sourceTokens } from "../../src/documents/splice/sourceTokens";
import { applySplices } from "../../src/documents/splice/splice";
import { styleOf } from "../../src/documents/splice/spliceWriter";
import { unapply } from "../../src/documents/splice/unapply";
import { parseDocument } from "../support/parse";
import { pickedAt } from "../support/picks";
import { seeded, soup, WORD } from "../support/soup";

const whole = (document) => ({ start: 0, end: document.text.length });
const mapOf = (document) =>
  document.blocksIn(whole(document)).map((block) =>
    document.elements(block).map(({ tag, span, opaque, run }) => {
      return { tag, span, opaque, nodes: run.nodes, ...run.list() };
    }),
  );

/** A text, and the same with one stretch replaced. */
const changed = (kind) =>
  fc
    .tuple(soup(kind, 120), soup(kind, 4, 1000), fc.noBias(fc.nat()), fc.nat(12))
    .map(([text, added, at, removed]) => {
      const start = at % (text.length + 1);
      return [text, text.slice(0, start) + added + text.slice(start + removed)];
    });

describe("in seeded soups of syntax,", () => {
  for (const kind of ["markdown", "html"]) {
    it(`a word that ${kind} shows maps to where it is written, and back`, () => {
      let exact = 0;
      const check = (text) => {
        const document = parseDocument(kind, text);
        for (const { 0: word, index: start } of text.matchAll(WORD)) {
          const span = { start, end: start + word.length };
          const shown = visibleText(document, span);
          if (!shown) continue;
          const origin = locatePick(document, pickedAt(document, shown.placement));
          assert.ok(origin.start <= span.start && span.end <= origin.end);
          if (origin.precision !== "exact") continue;
          assert.deepEqual([shown.glyphs, origin.start, origin.end], [word, span.start, span.end]);
          exact++;
        }
      };
      const examples = [["wax</wcx</"], ["wax<a b /"], ["wax<a/"]];
      fc.assert(fc.property(soup(kind), check), { ...seeded(600), examples });
      assert.ok(exact > 1000, `Only ${exact} words were exact.`);
    });
  }

  it("Markdown parsed after a change is the same as parsed afresh", () => {
    const check = ([before, after]) => {
      const previous = parseDocument("markdown", before);
      mapOf(previous);
      const [again, afresh] = [previous, undefined].map((from) =>
        parseDocument("markdown", after, from),
      );
      assert.deepEqual(again.render(), afresh.render());
      assert.deepEqual(mapOf(again), mapOf(afresh));
    };
    fc.assert(fc.property(changed("markdown"), check), seeded(600));
  });

  it("HTML mapped after a change of its text is the same as mapped afresh", () => {
    const typed = fc.constantFrom("x", " ", "x ", "", "&amp;", "&am", "&", '"', "--", ">", "<");
    const check = (before, at, removed, added) => {
      const words = [...before.matchAll(WORD)];
      const start = (words[at % words.length]?.index ?? 0) + (at % 5);
      const after = before.slice(0, start) + added + before.slice(start + removed);
      const [again, afresh] = [new HtmlDocument(before).withText(after), new HtmlDocument(after)];
      const inners = (document) => document.elements(0).map(({ inner }) => inner);
      assert.deepEqual([mapOf(again), inners(again)], [mapOf(afresh), inners(afresh)]);
    };
    const property = fc.property(soup("html"), fc.noBias(fc.nat()), fc.nat(3), typed, check);
    fc.assert(property, seeded(1500));
  });

  it("the opening of Markdown is the same without the rest", () => {
    let settled = 0;
    const check = (text, length) => {
      const opening = parseDocument("markdown", text).opening(length);
      assert.deepEqual(opening, parseDocument("markdown", text).render().slice(0, opening.length));
      settled += opening.length;
    };
    const examples = [
      ["---\na: b\n\nc: d\n\ne: f\n---\n", 16],
      ["[r]\n\nb\n\nc\n\n[r]: /u", 10],
    ];
    const property = fc.property(soup("markdown", 160), fc.noBias(fc.nat(400)), check);
    fc.assert(property, { ...seeded(800), examples });
    assert.ok(settled > 150, `Only ${settled} blocks were settled.`);
  });

  it("a retyped word is spliced in alone, or the file is left as it is", () => {
    let saved = 0;
    const check = (text, choice, typed) => {
      const document = parseDocument("html", text);
      const [retyped] = retypings(document, typed).slice(choice % 3);
      if (!retyped) return;
      const { word, edit, origin } = retyped;
      const pin = () => ({ origin, then: document, now: origin });
      const { splices, refused } = project(document, [edit], {
        pin,
        style: styleOf(text, () => true),
        isAgreed: () => false,
      });
      assert.equal(refused.has(edit.id), splices.length === 0);
      if (splices.length === 0) return;
      const escaped = typed.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
      const tree = (html) => serialize(parse(html));
      const result = applySplices(text, splices);
      assert.equal(tree(result), tree(text.replace(word, () => escaped)));
      const [head, tail] = text.split(word);
      assert.ok(result.startsWith(head) && result.endsWith(tail));
      saved++;
    };
    const typed = fc.constantFrom("new", "two words", "a<b>c", "R&amp;D", "é😀", "$&");
    fc.assert(fc.property(soup("html"), fc.nat(), typed, check), seeded(800));
    assert.ok(saved > 100, `Only ${saved} edits were saved.`);
  });

  it("splices that are taken out of another writer's file put it back together", () => {
    let kept = 0;
    const withoutSpaces = (html) => unitsIn(html).filter(({ key }) => key !== " ");
    const check = ([written, current], choice) => {
      const [word] = [...written.matchAll(WORD)].slice(choice % 8);
      if (!word) return;
      const base = written.replace(word[0], "old");
      const ours = { start: word.index, end: word.index + 3, text: word[0], edit: "e", group: "e" };
      const layers = unapply(
        {
          base: new HtmlDocument(base),
          splices: [ours],
          withheld: [],
          rivals: {},
          earlier: () => [],
        },
        new HtmlDocument(current),
      );
      assert.equal(applySplices(layers.base, layers.splices), current);
      // The start of our word is ours too, as in a copy that was read while it was being typed.
      if (layers.splices.length === 0 || !current.includes(word[0])) return;
      // A word that their unfinished tag has swallowed is as good as deleted.
      const shows = (html) => sourceTokens(html).some(({ text }) => text?.includes(word[0]));
      if (shows(written) && !shows(current)) return;
      const expected = current.replace(word[0], "old");
      // A name is put back whole. An attribute may then move, and a tag gets its end tag written
      // out, ahead of any last space.
      const names = sourceTokens(written).flatMap(({ open = "", attributes = {} }) => [
        open,
        ...Object.keys(attributes),
      ]);
      if (written[word.index - 1] === "<" || names.some((name) => name.includes(word[0])))
        assert.ok(readAlike(withoutSpaces(layers.base), withoutSpaces(expected)), layers.base);
      else assert.equal(layers.base, expected);
      kept++;
    };
    const examples = [
      [["<p wbx</title>", "<p wbx/title>"], 0],
      [["<wbx>wex ", "<wbx>ex "], 0],
    ];
    fc.assert(fc.property(changed("html"), fc.nat(), check), { ...seeded(600), examples });
    assert.ok(kept > 300, `Only ${kept} splices were kept.`);
  });
});

/** For each element with a word of its own, the edit that a page reports when that is retyped. */
function retypings(document, typed) {
  const tokens = sourceTokens(document.text);
  return document.elements(0).flatMap((_, element) => {
    const origin = locatePick(document, { block: 0, element });
    const { start = 0, end = 0 } = (origin.tag && elementAt(tokens, origin.start)) || {};
    const before = tokens.slice(start, end);
    const [word] = before.flatMap(({ text }) => text?.match(WORD) ?? []);
    if (!word || !document.text.includes(word)) return [];
    const after = before.map((token) =>
      token.text ? { text: token.text.replace(word, () => typed) } : token,
    );
    return [{ word, origin, edit: { id: "e", group: "e", from: "p", to: null, before, after } }];
  });
}

/** Work that grows with the square of a run would not end on these. */
describe("a long run of one piece is mapped, or refused as too deep:", () => {
  const pieces = ["[", "![", "<", "<!--", "<?", "<a b ", " ", "<div>", "<b>", "|a", "$", "`", "*a"];
  for (const piece of [
    ...pieces,
    "> ",
    "- ",
    "&",
    "\\",
    ":",
    "\n",
    "[^",
    "[a](",
    "a@",
    "~a",
    "$a",
    "www.",
    '<a href="',
    "[a]: b\n",
    "a\n",
    ...["::: a\n", "!!! a\n ", '=== "a"\n', "<Tabs>\n", "<a\n", "[[", "{/*", "==a", "\u200b"],
  ]) {
    it(JSON.stringify(piece), () => {
      for (const kind of ["markdown", "html"]) {
        const text = `start\n\n${piece.repeat(Math.ceil(60_000 / piece.length))}`;
        try {
          const document = parseDocument(kind, text);
          assert.match(visibleText(document, whole(document)).glyphs, /^start/);
        } catch (error) {
          if (error.code !== "too_deep") throw error;
        }
      }
    });
  }
});
