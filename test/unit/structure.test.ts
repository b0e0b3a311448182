import assert from "node:assert/strict";
import { checkEdit } from "../../src/documents/check/checkEdit";
import { Matching } from "../../src/documents/matching/matching";
import { fragmentTokens } from "../../src/documents/splice/sourceTokens";
import { bareToken } from "../../src/documents/splice/tokensAt";
import { summaryOf } from "../../src/feedback/editSummary";
import { wordingOf } from "../../src/feedback/wording";
import { parseDocument } from "../support/parse";

function editOf(before, after, to = null) {
  const [old, fresh] = [before, after].map((html) => fragmentTokens(html).map(bareToken));
  return { from: before ? "p" : null, to, before: old, after: fresh };
}
const list =
  (tag) =>
  (...items) =>
    `<${tag}>${items.map((item) => `<li>${item}</li>`).join("")}</${tag}>`;
const [ul, ol] = [list("ul"), list("ol")];
const row = (...cells) => `<tr>${cells.map((cell) => `<td>${cell}</td>`).join("")}</tr>`;
const table = (...rows) => `<table>${rows.join("")}</table>`;
const box = (checked = "") => `<input type="checkbox" ${checked}> `;

describe("an edit of structure is put in words", () => {
  for (const [before, after, summary] of [
    ["<p>It is <b>low</b> risk.</p>", "<p>It is <b>high</b> risk.</p>", "Change “low” to “high”"],
    [
      "<p>A <b>low</b> one.</p>",
      "<p>The <b>high</b> two.</p>",
      "Change “A low one” to “The high two”",
    ],
    [ul("A", `B${ul("C")}`), ul(`A${ul(`B${ul("C")}`)}`), "Indent “B” under “A”"],
    [ul(`A${ul("B", "C")}`), ul("A", `B${ul("C")}`), "Outdent “B” by 1 level"],
    [ul("A", "B"), `${ul("A")}<p>B</p>`, "Make “B” a paragraph"],
    ["<p>A</p>", ol("A"), "Make “A” a numbered item"],
    [ul(..."ABCDE"), ol(..."ABCDE"), "Make “A”, “B” and 3 more numbered items"],
    [ul(`A${ul("B")}`), ol(`A${ul("B")}`), "Make “A” a numbered item"],
    [ul("A", "B", "C"), ul("B", "C", "A"), "Move “A” after “C”"],
    ["<li>One two</li>", "<li>One</li><li>two</li>", "Split off “two” as a list item"],
    ["<p>football</p>", "<p>foot</p><p>ball</p>", "Split off “ball” as a paragraph"],
    ["<p><b>One two</b></p>", "<p><b>One</b><br><b>two</b></p>", "Break the line before “two”"],
    [ul("One", "two"), ul("One two"), "Join “two” to the end of “One”"],
    ["<p><b>One two</b></p>", "<p><b>One</b> two</p>", "Remove the bold style from “two”"],
    ["<p>Go on</p>", "<p>Go <i>on</i> now</p>", "Add “now”; Make “on” italic"],
    ["<p>Go on</p>", '<p><a href="b.md">Go on</a></p>', "Link “Go on” to b.md"],
    ['<p><a href="b.md">Go</a></p>', "<p>Go</p>", "Remove the link from “Go”"],
    [`<li>${box("checked")}A</li>`, `<li>${box()}A</li>`, "Untick “A”"],
    [
      '<img src="a" alt="Map">',
      '<img src="a" alt="Map" width="90">',
      "Resize the image “Map” to 90 px wide",
    ],
    ['<img src="a">', '<img src="a" style="width: 90px;">', "Resize the image to 90 px wide"],
    ['<p>A <img src="a"> B</p>', '<p>A B <img src="a"></p>', "Move the image after “A B”"],
    ['<p><img src="a" alt="Map"></p>', "", "Remove the image “Map”"],
    ["", '<p><img src="pasted:1.png" alt=""></p>', "Add an image"],
    ["", "<p>Plain.</p>", "Insert “Plain.”"],
    ["", "<h2>Top</h2>", "Insert “Top”; Add “Top” as a level 2 heading"],
    ["", "<pre><code>ls</code></pre>", "Insert “ls”; Add “ls” as a code block"],
    ["", table(row("A", "B")), "Insert “A\nB”; Add “A | B” as a table row"],
    [row("A", ""), row("A", "B"), "Add “B”; Put “B” in column 2"],
    [
      table(row("A", "B"), row("C", "D"), row("E", "F")),
      table(row("C", "D"), row("E", "F"), row("A", "B")),
      "Move the row “A” after the row “E”",
    ],
  ]) {
    it(summary, () => assert.equal(summaryOf(editOf(before, after)), summary));
  }
});

describe("an edit of a list is narrowed", () => {
  const narrowed = (old, fresh) => {
    const { before, after, lead } = wordingOf(editOf(old, fresh));
    return [lead, before, after];
  };
  it("to a new line and the one that it follows, with its no-break spaces", () => {
    const fresh = ul("A", `B${ul("5&nbsp;kg")}`, "C");
    assert.deepEqual(narrowed(ul("A", "B", "C"), fresh), ["A\n", "B", "B\n5\u00a0kg"]);
  });
  it("to all that changes, also where only the nesting does", () => {
    const fresh = ul(`A${ul("B")}`, "Sea", "D");
    assert.deepEqual(narrowed(ul("A", "B", "C", "D"), fresh), ["A\n", "B\nC", "B\nSea"]);
  });
});

/** The edit's place is between ⟦ and ⟧. Each case is the file as the agent left it, and the verdict. */
function checks(name, marked, edit, cases, kind = "markdown") {
  it(name, () => {
    const origin = { start: marked.indexOf("⟦"), end: marked.indexOf("⟧") - 1 };
    const then = parseDocument(kind, marked.replace(/[⟦⟧]/g, ""));
    const sent = {
      ...wordingOf(edit),
      neighbours: edit.to,
      change: { after: edit.after },
      saved: false,
    };
    const verdicts = cases.map(([now]) => {
      const { landed } = checkEdit(sent, origin, new Matching(then, parseDocument(kind, now)));
      return [now, landed];
    });
    assert.deepEqual(verdicts, cases);
  });
}

describe("an edit of structure is checked", () => {
  checks(
    "beside an equal item",
    "- A\n  - Same\n- B\n- ⟦Same⟧",
    editOf(ul(`A${ul("Same")}`, "B", "Same"), ul(`A${ul("Same")}`, `B${ul("Same")}`)),
    [
      ["- A\r\n\t- Same\r\n- B\r\n\t- Same", "applied"],
      ["* A\n  * Same\n* B\n* Same", "not-applied"],
    ],
  );
  checks(
    "in the order of sub-items",
    "- A\n  - ⟦One⟧",
    editOf(ul(`A${ul("One")}`), ul(`A${ul("One", "Two")}`)),
    [
      ["- A\n  - One\n  - Two", "applied"],
      ["- A\n  - Two\n  - One", "reworded"],
      ["- A\n  - One\n- Two", "reworded"],
    ],
  );
  checks(
    "in a quote, though other words have changed",
    "> - Plan it\n> - ⟦Test it⟧",
    editOf(ul("Plan it", "Test it"), ul(`Plan it${ul("Test it")}`)),
    [
      ["> - Plan it well\n>   - Test it", "applied"],
      ["> - Plan it well\n> - Test it", "not-applied"],
    ],
  );
  checks(
    "as a split item",
    "- ⟦One here. Two here.⟧",
    editOf("<li>One here. Two here.</li>", "<li>One here.</li><li>Two here.</li>"),
    [
      ["- One here.\n- Two here.", "applied"],
      ["- One here.\n\n  Two here.", "reworded"],
      ["- One here.\n  - Two here.", "reworded"],
    ],
  );
  checks("as a paragraph that joins a list", "- A\n\n⟦Bee⟧", editOf("<p>Bee</p>", ul("Bee")), [
    ["- A\n- Bee", "applied"],
    ["- A\n\n1. Bee", "not-applied"],
  ]);
  checks(
    "as an item that leaves its list",
    "1. A\n2. ⟦Bee⟧\n3. C",
    editOf(ol("A", "Bee", "C"), `${ol("A")}<p>Bee</p>${ol("C")}`),
    [
      ["1. A\n\nBee\n\n2. C", "applied"],
      ["1. A\n\n   Bee\n2. C", "not-applied"],
    ],
  );
  const between = { follows: "First part.", precedes: "Last part." };
  checks(
    "as a new paragraph",
    "⟦First part.⟧\n\nLast part.",
    editOf("", "<p>Mine is new.</p>", between),
    [
      ["First part.\n\nMine is new.\n\nLast part.", "applied"],
      ["First bit.\n\nMine is new.\n\nLast bit.", "applied"],
      ["First part.\n\nTheirs.\n\nMine is new.\n\nAlso theirs.\n\nLast part.", "applied"],
      ["First part.\n\n## Mine is new.\n\nLast part.", "reworded"],
      ["First part.\n\nLast part.\n\nMine is new.", "reworded"],
      ["First part. Mine is new.\n\nLast part.", "reworded"],
    ],
  );
  checks(
    "as a new list below another",
    "- ⟦A⟧\n- B\n\nEnd.",
    editOf("", ul("New one"), { follows: "A B", precedes: "End." }),
    [
      ["- A\n- B\n- New one\n\nEnd.", "applied"],
      ["- A\n- B\n  - New one\n\nEnd.", "reworded"],
    ],
  );
  checks(
    "as a pasted table",
    "⟦First part.⟧\n\nLast part.",
    editOf("", table(row("A", "B"), row("C", "D")), between),
    [
      ["First part.\n\nA|B\n-|-\nC|D\n\nLast part.", "applied"],
      ["First part.\n\nA\n\nB\n\nC\n\nD\n\nLast part.", "reworded"],
    ],
  );
  checks(
    "as pasted code",
    "⟦First part.⟧\n\nLast part.",
    editOf("", "<pre><code>if a:\n  b()\n</code></pre>", between),
    [
      ["First part.\n\n```py\nif a:\n  b()\n```\n\nLast part.", "applied"],
      ["First part.\n\nif a:\\\nb()\n\nLast part.", "reworded"],
    ],
  );
  checks(
    "as an item moved to the end",
    "- ⟦A⟧\n- B\n\nEnd.",
    editOf("<li>A</li>", "<li>A</li>", { follows: "B", precedes: "" }),
    [
      ["- B\n- A\n\nEnd.", "applied"],
      ["- B\n  - A\n\nEnd.", "reworded"],
      ["- B\n\nEnd.\n\n- A", "reworded"],
      ["- A\n- B\n\nThe end.", "not-applied"],
    ],
  );
  checks("as a deleted item", "- Build\n- ⟦Test⟧\n- Ship", editOf("<li>Test</li>", ""), [
    ["- Build\n- Ship", "applied"],
    ["- Build\n-\n- Ship", "reworded"],
  ]);
  checks("as a deleted row", "A|B\n-|-\n⟦|C|D|⟧\n|E|F|", editOf(row("C", "D"), ""), [
    ["A|B\n-|-\n|E|F|", "applied"],
    ["A|B\n-|-\n| | |\n|E|F|", "reworded"],
  ]);
  checks(
    "as the size of one image",
    "⟦![](a.png)⟧ ![](b.png)",
    editOf('<img src="a.png">', '<img src="a.png" width="90">'),
    [
      ['<img src="a.png" width="90px"> ![](b.png)', "applied"],
      ['<img src="a.png" width="80"> ![](b.png)', "reworded"],
      ['![](a.png) <img src="b.png" width="90">', "not-applied"],
    ],
  );
  checks(
    "in HTML",
    "<div><ul><li>A<li>⟦Bee⟧</ul></div>",
    editOf(ul("A", "Bee"), ul(`A${ul("Bee")}`)),
    [
      ['<div><ul><li>A\n<ul class="x"><li><p>Bee</p></ul></ul></div>', "applied"],
      ["<div><ul><li>A</ul><ul><li>Bee</ul></div>", "not-applied"],
    ],
    "html",
  );
});
