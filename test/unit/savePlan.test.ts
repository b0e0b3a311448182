import assert from "node:assert/strict";
import { HtmlDocument } from "../../src/documents/formats/html/htmlDocument";
import { SavePlan } from "../../src/reviews/saving/savePlan";

describe("a paragraph that the file has as moved, and the page as typed in where it was,", () => {
  const base = new HtmlDocument("<p>One</p>\n<p>Two</p>\n<p>Three</p>\n<p>Four</p>\n");
  const tokens = (text) => [{ open: "p", attributes: {} }, { text }, { close: "p" }];
  const spanOf = (source) => {
    const start = base.text.indexOf(source);
    return { start, end: start + source.length };
  };
  const pinOf = (word) => ({
    origin: { ...spanOf(`<p>${word}</p>`), revision: base.revision, tag: "p", precision: "exact" },
  });
  const edit = (id, after) => ({ id, group: id, from: id, to: null, before: tokens(id), after });
  const removal = (id) => ({ ...spanOf(`\n<p>${id}</p>`), text: "", edit: id, group: id });
  const typed = edit("Two", tokens("Two more"));

  function landing(arrived, others) {
    const { end } = spanOf("<p>Three</p>");
    const arrival = { ...removal("Two"), start: end, end, text: `\n<p>${arrived}</p>` };
    const splices = [removal("Two"), ...others.map(removal), arrival];
    const edits = [typed, ...others.map((id) => edit(id, []))];
    return new SavePlan(base, { base: base.text, splices, rivals: {} }, edits, {
      pins: { Two: pinOf("Two"), Three: pinOf("Three") },
      tracker: { find: ({ origin }) => ({ span: origin }) },
      canEncode: () => true,
    }).landing(typed);
  }

  it("is saved if the paragraph that it passed is deleted", () => {
    assert.equal(landing("Two more", ["Three"]), "saved");
  });

  it("is missing if that paragraph is still there, or the words differ", () => {
    assert.equal(landing("Two more", []), "missing");
    assert.equal(landing("Two mo", ["Three"]), "missing");
  });
});
