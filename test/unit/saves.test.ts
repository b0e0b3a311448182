import assert from "node:assert/strict";
import { HtmlDocument } from "../../src/documents/formats/html/htmlDocument";
import { withOnly } from "../../src/documents/splice/layers";
import { applySplices } from "../../src/documents/splice/splice";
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

  it("keeps a block that was moved, typed in or deleted, whichever save another writer read", () => {
    const base = "<h2>Plan</h2>\n<p>First of all</p>\n<hr>\n<p>Then more</p>\n<p>Last words</p>\n";
    const [top, start, end] = [base.indexOf("\n<hr>"), base.indexOf("\n<p>Last"), base.length - 1];
    const removal = { start, end, text: "" };
    const movedUp = (text) => [{ start: top, end: top, text: `\n<p>${text}</p>` }, removal];
    const moments = {
      moved: movedUp("Last words"),
      "moved and typed in": movedUp("Last words of mine"),
      "typed in": [{ start: end - 4, end: end - 4, text: " of" }],
      deleted: [removal],
    };
    const names = Object.keys(moments);
    const histories = names.flatMap((a) => names.flatMap((b) => names.map((c) => [a, b, c])));
    for (const history of histories) {
      const snapshots = new Map();
      const review = { saves: {}, edits: [], pins: {} };
      const saves = new Saves({ snapshot: (revision) => snapshots.get(revision) });
      for (const name of history) {
        const splices = moments[name].map((each) => ({ ...each, edit: "e", group: "g" }));
        const more = { inBuffer: false, images: [], withheld: [] };
        recordSave(review, snapshots, "a.html", { base, splices, rivals: {} }, more);
        saves.remember(new HtmlDocument(base), splices);
      }
      // A move or a deletion that the person has taken back cannot be told from the writer's own.
      const stillHolds = (name) => name === "typed in" || history[2].startsWith(name.split(" ")[0]);
      for (const read of ["nothing", ...history.filter(stillHolds)]) {
        const theirs = applySplices(base, moments[read] ?? []).replace("Plan", "New plan");
        const asked = { fromBuffer: false, ours: ["e"] };
        const found = saves.layersOf(review, "a.html", new HtmlDocument(theirs), asked).base;
        const about = `${history.join(", then ")}; they read: ${read}`;
        assert.equal(found, base.replace("Plan", "New plan"), about);
      }
    }
  });
});
