import assert from "node:assert/strict";
import { checkEdit } from "../../src/documents/check/checkEdit";
import { Matching } from "../../src/documents/matching/matching";
import { shownText } from "../../src/documents/shownLines";
import { parseDocument } from "../support/parse";

function revisions(before, after, kind = "markdown") {
  const parse = (text) => parseDocument(kind, text);
  return new Matching(parse(before), parse(after));
}

/** The edit's place is between ⟦ and ⟧. Each case is the file as the agent left it, and the verdict. */
function checks(name, marked, edit, cases, kind?) {
  const origin = { start: marked.indexOf("⟦"), end: marked.indexOf("⟧") - 1 };
  const sent = marked.replace(/[⟦⟧]/g, "");
  it(name, () => {
    for (const [now, expected] of cases) {
      const both = revisions(sent, now, kind);
      const before =
        kind === "code" ? sent.slice(origin.start, origin.end) : shownText(both.then, origin);
      const { landed, instead } = checkEdit(
        { kind: "edited", saved: false, before, ...edit },
        origin,
        both,
      );
      assert.equal([landed, instead?.text].filter(Boolean).join(": "), expected, now);
    }
  });
}

describe("a sent edit is checked", () => {
  checks(
    "by what the file shows",
    "First one. ⟦This is low risk.⟧ Last one.",
    { after: "This is high risk." },
    [
      ["First one. This is high risk. Last one.", "applied"],
      ["# New\n\nOther words. This is\n**high** risk.", "applied"],
      ["First one. This is low risk. Final one.", "not-applied"],
      ["First one. This is very high risk. Last one.", "reworded: This is very high risk."],
      ["First one. This is High risk. Last one.", "reworded: This is High risk."],
      ["First one. Last one.", "reworded"],
    ],
  );
  checks("when one version is part of the other", "⟦We ship it soon⟧", { after: "We ship it" }, [
    ["We ship it", "applied"],
    ["Top\n\nWe ship it soon", "not-applied"],
    ["We ship it now", "reworded: We ship it now"],
  ]);
  checks("down to a space", "⟦For every one.⟧", { after: "For everyone." }, [
    ["For everyone.", "applied"],
    ["For *every* one.", "not-applied"],
  ]);
  const table = (first, second) =>
    `| Job | Owner |\n| - | - |\n| Build | ${first} |\n| Test | ${second} |`;
  checks("in its own cell", table("TBD", "⟦TBD⟧"), { after: "Ana" }, [
    [table("TBD", "Ana"), "applied"],
    [table("Ana", "TBD"), "not-applied"],
    [table("Bob", "Ana Lee"), "reworded: Ana Lee"],
  ]);
  const [a, b] = ["Alpha stays where it is.", "Beta stays there too."];
  checks(
    "wherever it has moved",
    `⟦The plan has a low risk.⟧\n\n${a}\n\n${b}`,
    { after: "The plan has a high risk." },
    [
      [`${a}\n\n${b}\n\nThe plan has a high risk.`, "applied"],
      [`${a}\n\n${b}\n\nThe plan has a low risk.`, "not-applied"],
    ],
  );
  checks(
    "as a deletion, also beside its twin",
    `⟦Cut this line.⟧\n\nCut this line.\n\n${a}`,
    { kind: "deleted", after: "" },
    [
      [`Cut this line.\n\n${a}`, "applied"],
      [`Cut this line.\n\nCut this line.\n\n${b}`, "not-applied"],
      [`Cut this very line.\n\nCut this line.\n\n${a}`, "reworded: Cut this very line."],
    ],
  );
  checks(
    "as an insertion",
    `⟦${a}⟧\n\n${b}`,
    { kind: "inserted", before: "", after: "A new line of mine." },
    [
      [`${a}\n\nA new line of mine.\n\n${b}`, "applied"],
      [`${a}\n\nSomething else.\n\n${b}`, "not-applied"],
      [`${a}\n\nA new line of yours.\n\n${b}`, "reworded: A new line of yours."],
    ],
  );
  checks(
    "not by a neighbour that was rewritten",
    "- ⟦Run the tests⟧\n- Ship it",
    { kind: "inserted", before: "", after: "Run the linter" },
    [["- Run the tests\n- Run the release script", "not-applied"]],
  );
  checks(
    "as a deletion that only moved",
    `⟦Cut this line out.⟧\n\n${a.repeat(6)}\n\n${b}`,
    { kind: "deleted", after: "" },
    [[`${a.repeat(6)}\n\n${b}\n\nCut this line out.`, "not-applied"]],
  );
  checks("as a split", "⟦One here. Two here.⟧ Old.", { after: "One here.\nTwo here." }, [
    ["One here.\n\nTwo here. New.", "applied"],
    ["One here. Two here. New.", "not-applied"],
  ]);
  checks(
    "however Chinese is wrapped",
    "⟦风险很低，我们\n三月上线。⟧",
    { after: "风险很高，我们 三月上线。" },
    [["风险很高，我们三月上线。", "applied"]],
  );
  checks(
    "as a move",
    `⟦${a}⟧\n\n${b}`,
    { kind: "moved", after: a, neighbours: { follows: b, precedes: "" } },
    [
      [`${b}\n\n${a}`, "applied"],
      [`${a}\n\n${b}\n\nMore.`, "not-applied"],
    ],
  );
  const html = { before: "<p>Some words.</p>", after: "<p>Some <b>words</b>.</p>" };
  checks("by its formatting", "⟦Some words.⟧", { after: "Some words.", html }, [
    ["Some __words__.", "applied"],
    ["**Some** words.", "not-applied"],
  ]);
  const task = (checked) => `<li><input type="checkbox"${checked}> Sign off</li>`;
  checks(
    "as a tick",
    "- [ ] Plan\n- [ ] ⟦Sign off⟧",
    { after: "Sign off", html: { before: task(""), after: task(" checked") } },
    [
      ["- [ ] Plan\n- [x] Sign off", "applied"],
      ["- [x] Plan\n- [ ] Sign off", "not-applied"],
    ],
  );
  checks(
    "when it was saved",
    "<p>⟦High &amp; dry.⟧</p>",
    { before: "Low & dry.", after: "High & dry.", saved: true },
    [
      ["<h1>Top</h1><p class=a>High & dry.</p>", "applied"],
      ["<p>Low &amp; dry.</p>", "not-applied"],
    ],
    "html",
  );
  checks(
    "in a component",
    "<h1>⟦Daily totals⟧</h1>",
    { after: "Ana's totals" },
    [
      ["<h1>Ana&apos;s totals</h1>", "applied"],
      ["// New\n<h1>Daily totals</h1>", "not-applied"],
      ["<h1>Her totals</h1>", "reworded"],
    ],
    "code",
  );
});
