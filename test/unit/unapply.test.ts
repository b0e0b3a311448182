import assert from "node:assert/strict";
import { HtmlDocument } from "../../src/documents/html/htmlDocument";
import { unapply } from "../../src/documents/splice/unapply";

const listOf = (items) => `<h2>Plan</h2>\n<ul>\n  <li>Stop the writers</li>\n  ${items}\n</ul>\n`;
const item = (first, typed = "") => `<li>${first} billing stays behind a flag for now${typed}</li>`;

describe("our edit is taken out of another writer's file", () => {
  it("when that has it from a save in which it was split off, beside a rewording", () => {
    const base = listOf(item("The"));
    const end = base.indexOf("now") + 3;
    const splitOff = "\n  <li>First and mine</li>";
    const layers = unapply(
      {
        base: new HtmlDocument(base),
        splices: [{ start: end, end, text: " and mine", edit: "e", group: "g" }],
        withheld: [],
        rivals: {},
        earlier: () => [{ original: "", text: splitOff }],
      },
      new HtmlDocument(listOf(item("All") + splitOff)),
    );
    assert.equal(layers.base, listOf(item("All")));
  });
});
