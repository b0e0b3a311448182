import assert from "node:assert/strict";
import { HtmlDocument } from "../../src/documents/formats/html/htmlDocument";
import { withOnly } from "../../src/documents/splice/layers";
import { recordSave, Saves } from "../../src/reviews/saving/saves";

const page = (heading, item = "") => `<h2>${heading}</h2>\n<ul>\n<li>One</li>${item}\n</ul>\n`;

describe("the record of saves", () => {
  it("knows a typo in a new line that was emptied, saved without, and then typed in again", () => {
    const snapshots = new Map();
    const review = { saves: {}, edits: [], pins: {} };
    const more = { inBuffer: false, images: [], withheld: [] };
    const save = (base, splices) =>
      recordSave(review, snapshots, "a.html", { base, splices, rivals: {} }, more);
    const at = page("Plan").indexOf("\n</ul>");
    const typo = "\n<li>QX</li>";
    save(page("Plan"), [{ start: at, end: at, text: typo, edit: "e", group: "e" }]);
    save(page("Old plan"), []);
    save(page("Our plan"), []);

    const saves = new Saves({ snapshot: (revision) => snapshots.get(revision) });
    const staleCopy = new HtmlDocument(page("New plan", typo));
    const { base } = saves.layersOf(review, "a.html", staleCopy, {
      fromBuffer: false,
      ours: ["e"],
    });
    assert.equal(base, page("New plan"));
  });

  it("knows a typo that was typed over, in a copy that is exactly an older save", () => {
    const snapshots = new Map();
    const review = { saves: {}, edits: [], pins: {} };
    const saves = new Saves({ snapshot: (revision) => snapshots.get(revision) });
    const [base, at] = [page("Plan"), page("Plan").indexOf("</li>")];
    for (const text of [" QX", " more"]) {
      const splices = [{ start: at, end: at, text, edit: text, group: text }];
      const more = { inBuffer: false, images: [], withheld: [] };
      recordSave(review, snapshots, "a.html", { base, splices, rivals: {} }, more);
      saves.remember(new HtmlDocument(base), splices);
    }

    const staleCopy = new HtmlDocument(base.replace("One", "One QX"));
    const ours = [" more"];
    const layers = saves.layersOf(review, "a.html", staleCopy, { fromBuffer: false, ours });
    assert.equal(withOnly(layers, (edit) => ours.includes(edit)).base, base);
  });
});
