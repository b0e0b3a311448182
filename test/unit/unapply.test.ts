import assert from "node:assert/strict";
import { HtmlDocument } from "../../src/documents/formats/html/htmlDocument";
import { readAlike } from "../../src/documents/matching/merging/merge";
import { unitsIn } from "../../src/documents/splice/fragments";
import { sitesOf } from "../../src/documents/splice/sites";
import { applySplices } from "../../src/documents/splice/splice";
import { unapply } from "../../src/documents/splice/unapply";

const listOf = (items) => `<h2>Plan</h2>\n<ul>\n  <li>Stop the writers</li>\n  ${items}\n</ul>\n`;
const item = (first, typed = "") => `<li>${first} billing stays behind a flag for now${typed}</li>`;

/** The base of `now`, when our last save put `text` for `original` in a list and earlier ones did otherwise. */
function baseOf(now, [original, text], ...earlier) {
  const base = listOf(original);
  const start = base.indexOf(original);
  const splices = [{ start, end: start + original.length, text, edit: "e", group: "g" }];
  const states = earlier.map(([original, text]) => ({ original, text }));
  const save = { base: new HtmlDocument(base), splices, withheld: [], rivals: {} };
  return unapply({ ...save, earlier: () => states }, new HtmlDocument(listOf(now))).base;
}

describe("our edit is taken out of another writer's file", () => {
  const splitOff = "\n  <li>First and mine</li>";

  it("when that has it from a save in which it was split off, beside a rewording", () => {
    const last = [item("The"), item("The", " and mine")];
    assert.equal(baseOf(item("All") + splitOff, last, ["", splitOff]), listOf(item("All")));
  });

  it("when it was split off from a wording that our last save did not have", () => {
    const last = [item("The"), item("The", " and mine")];
    const earlier = [
      ["", splitOff],
      [item("All"), item("All", " and")],
    ];
    assert.equal(baseOf(item("All") + splitOff, last, ...earlier), listOf(item("All")));
  });

  it("when it is smaller than what the writer had reworded since that save", () => {
    const split = (first, typed) => item(first).replace(" for", `</li><li>${typed}for`);
    const last = [item("Everybody's"), split("Everybody's", "Newer")];
    const earlier = [item("The"), split("The", "")];
    assert.equal(baseOf(split("Everybody's", ""), last, earlier), listOf(item("Everybody's")));
  });

  it("when the writer's copy is from any moment of the typing, wherever a line was split", () => {
    const moments = ["", "One", "One ", "One two", "One two ", "One two QX", "One two three"];
    for (const before of [" billing", " for", " now"]) {
      for (const lead of ["</li>\n  <li>", " "]) {
        const typed = (first, text) => item(first).replace(before, lead + text + before.trim());
        for (const [last, saved] of moments.entries()) {
          const states = moments
            .slice(0, last + 1)
            .map((text) => [item("The"), typed("The", text)]);
          for (const read of moments.slice(0, last + 1)) {
            const base = baseOf(typed("All", read), states.at(-1), ...states.toReversed());
            assert.equal(base, listOf(item("All")), JSON.stringify({ before, lead, saved, read }));
          }
        }
      }
    }
  });

  it("but not a picture that the writer put in the place of our words", () => {
    const theirs = item("The", ' <img src="a.png">');
    assert.equal(baseOf(theirs, [item("The"), item("The", " and mine")]), listOf(theirs));
  });

  it("when a look-alike was reworded too, so that the pairing of the block is in doubt", () => {
    const page = (version, items) =>
      `<p>p${version} the ledger needs a second pair of eyes</p>\n<ul>\n` +
      `<li>i${version} the ledger needs a second${items}</li>\n<li>The end</li>\n</ul>\n`;
    const base = page("v0", " pair of eyes");
    const [gap, end] = [base.lastIndexOf(" pair"), base.indexOf("</li>")];
    const original = base.slice(base.indexOf("<li>"), end + 5);
    const splices = [
      { start: gap, end: gap + 1, text: "</li>\n<li>", edit: "e", group: "g" },
      { start: end, end, text: " now", edit: "e", group: "g" },
      { start: end + 5, end: end + 5, text: "\n<li>More of mine</li>", edit: "f", group: "h" },
    ];
    const states = { e: [{ original, text: original.replace("eyes", "eyes now") }], f: [] };
    const save = { base: new HtmlDocument(base), splices, withheld: [], rivals: {} };
    const now = new HtmlDocument(page("v1", " pair of eyes now</li>\n<li>More of mine"));
    const layers = unapply({ ...save, earlier: (edit) => states[edit] }, now);
    assert.equal(layers.base, page("v1", " pair of eyes"));
  });
});

describe("a new paragraph that another writer rewords and splits", () => {
  it("is theirs in both halves, whichever of our saves the first half is like", () => {
    const page = (added) => `<p>Before</p>${added}\n<h2>After</h2>\n`;
    const text = "\n<p>A thought of mine. And its end.</p>";
    const theirs = "<p>A thought of theirs.</p>\n<p>And its end.</p>";
    const at = page("").indexOf("\n");
    const splices = [{ start: at, end: at, text, edit: "e", group: "g" }];
    const save = { base: new HtmlDocument(page("")), splices, withheld: [], rivals: {} };
    for (let typed = "\n<p>A".length; typed < text.indexOf("</p>"); typed++) {
      const earlier = () => [{ original: "", text: `${text.slice(0, typed)}</p>` }];
      const { base, rivals } = unapply({ ...save, earlier }, new HtmlDocument(page(`\n${theirs}`)));
      assert.equal(base.slice(rivals.e.start, rivals.e.end), theirs, text.slice(0, typed));
    }
  });
});

describe("the base is found in a copy that has any of our edits, plain or reformatted,", () => {
  const base = `<h1>Menu</h1>
<p>Fresh fish and chips</p>
<p>Second plain one</p>
<ul>
<li>first item
<li>second item<ul><li>inner one</li></ul>
<li>third item
</ul>
<div>Bare words <p>and a block</p> then more</div>
<table><tr><td>cell one<td>cell two<tr><td>cell three<td>cell four</table>
<p>Last words</p>
`;
  /** Replaces what is in brackets, as in `cell [one]`. */
  const put = (edit, place, text) => {
    const [before, old, after] = place.split(/[[\]]/);
    const start = base.indexOf(before + old + after) + before.length;
    return { start, end: start + old.length, text, edit, group: edit[0] };
  };
  const list = base.slice(base.indexOf("\n<ul>"), base.indexOf("\n<div>"));
  const fresh = "\n<p>Fresh fish and chips</p>";
  // Edits whose names begin alike were made in one action.
  const SAVES = {
    "when an item is outdented": [put("a", "[<ul>]<li>inner", "</li>"), put("a", "[</ul>]", "")],
    "when only the end tag of a sublist's item is left": [
      put("a", "[<ul><li>inner one]", ""),
      put("a", "[</ul>]", ""),
    ],
    "when a sublist gives way to words": [
      put("a", "[s]econd item", "S"),
      put("a", "[<ul><li>inner one</li></ul>]", " goes on"),
    ],
    "when a bare line and the block after it become a list": [
      put("a1", "[]Bare", "<ul><li>"),
      put("a1", "Bare words[]", "</li><li>and a block</li></ul>"),
      put("a2", "[<p>and a block</p>]", ""),
    ],
    "when a paragraph is joined to a cell": [
      put("b", "[Menu]", "Dishes"),
      put("a1", "[cell four]", "<ol><li>cell four</li><li>Last words</li></ol>"),
      put("a2", "[\n<p>Last words</p>]", ""),
    ],
    "when neighbours are deleted one by one": [
      put("a", `[${fresh}]`, ""),
      put("b", "[\n<p>Second plain one</p>]", ""),
      put("c", `[${list}]`, ""),
    ],
    "when a paragraph is moved past blocks that are changed and deleted": [
      put("a", `[${fresh}]`, ""),
      put("b", "[plain one]", "thing"),
      put("c", `[${list}]`, ""),
      put("a", "[]\n<div>", fresh),
    ],
    "when an item takes the words of one that is deleted": [
      put("a", "[first] item", "third"),
      put("a", "[second] item", "first and second"),
      put("a", "[<li>third item]", ""),
    ],
    "when a table is emptied": [
      ...["one", "two", "three", "four"].map((word) => put(`a${word}`, `[cell ${word}]`, "")),
      put("a", "[\n<p>Last words</p>]", ""),
    ],
  };
  const reformat = (html) => html.replace(/<(p|li|td|h1)>/g, "<$1 class=theirs>");

  for (const [name, splices] of Object.entries(SAVES)) {
    it(name, () => {
      const save = { base: new HtmlDocument(base), splices, withheld: [], rivals: {} };
      const sites = sitesOf(save.base, splices);
      const earlier = (id) => sites.filter(({ edit }) => edit === id);
      const editsOf = (some) => [...new Set(some.map(({ edit }) => edit))].sort();
      for (const groups of ["", "a", "b", "c", "ab", "ac", "bc", "abc"]) {
        const present = splices.filter(({ group }) => groups.includes(group));
        const copy = `<h2>Theirs</h2>\n${applySplices(base, present)}`;
        for (const text of [copy, reformat(copy)]) {
          const layers = unapply({ ...save, earlier }, new HtmlDocument(text));
          const wanted = unitsIn(`<h2>Theirs</h2>\n${base}`);
          assert.ok(readAlike(unitsIn(layers.base), wanted), `${text}\ngave\n${layers.base}`);
          assert.deepEqual(editsOf(layers.splices), editsOf(present), text);
        }
      }
    });
  }
});

describe("our word is taken out of the shorter half of a line that another writer splits", () => {
  const sublist = "<ul><li>One</li></ul>";
  const lines = {
    "a paragraph": [
      "<p>",
      "</p>",
      ["</p><p>", "</p>\n<hr>\n<p>", "</p><p>New.</p><p>", "</p><p>So "],
    ],
    "a line above a paragraph": ["<div>", "<p>One</p></div>", ["<hr>", "<p>New.</p>"]],
    "an item above its sublist": ["<ul><li>", `${sublist}</li></ul>`, ["</li><li>"]],
  };
  for (const [name, [open, close, breaks]] of Object.entries(lines))
    it(name, () => {
      for (const line of ["Low.|The rest goes on here.", "It all begins here.|Low."]) {
        const file = (between) => open + line.replace("|", between) + close;
        const [base, start] = [new HtmlDocument(file(" ")), file(" ").indexOf("Low")];
        const splices = [{ start, end: start + 3, text: "High", edit: "e", group: "g" }];
        const save = { base, splices, withheld: [], rivals: {}, earlier: () => [] };
        for (const split of breaks.map(file))
          assert.equal(unapply(save, new HtmlDocument(split.replace("Low", "High"))).base, split);
      }
    });
});
