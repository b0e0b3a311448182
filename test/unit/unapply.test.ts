import assert from "node:assert/strict";
import { HtmlDocument } from "../../src/documents/formats/html/htmlDocument";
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
});
