import assert from "node:assert/strict";
import fc from "fast-check";
import { visibleText } from "../../src/documents/locate";
import { changedLine, followPast } from "../../src/documents/matching/following/changedLine";
import { follow } from "../../src/documents/matching/following/follow";
import { Matching } from "../../src/documents/matching/matching";
import { readmes } from "../support/corpus";
import { followGenerated } from "../support/following";
import { parseDocument } from "../support/parse";
import { seeded } from "../support/soup";

/** Follows the text between ⟦ and ⟧ into `after`, and marks it there in the same way. */
function carried(marked, after, { kind = "markdown", tag = undefined, quote = undefined } = {}) {
  const before = marked.replace(/[⟦⟧]/g, "");
  const span = { start: marked.indexOf("⟦"), end: marked.indexOf("⟧") - 1 };
  const origin = { ...span, revision: "0", precision: "exact", tag };
  quote ??= before.slice(span.start, span.end);
  const matching = new Matching(parseDocument(kind, before), parseDocument(kind, after));
  const found = follow(origin, quote, matching.now, { matching });
  if (!found) return "detached";
  const { start, end } = found.span;
  return `${found.state}: ${after.slice(0, start)}⟦${after.slice(start, end)}⟧${after.slice(end)}`;
}

function follows(name, before, expected, options?) {
  it(name, () => {
    const after = expected.replace(/^\w+: |[⟦⟧]/g, "");
    assert.equal(carried(before, after, options), expected);
  });
}

function detaches(name, before, after, options?) {
  it(name, () => assert.equal(carried(before, after, options), "detached"));
}

describe("a comment follows its text", () => {
  follows("past an insertion", "One.\n\n⟦Two⟧.\n", "attached: New.\n\nOne.\n\n⟦Two⟧.\n");
  follows(
    "to the second of two equal paragraphs",
    "Same.\n\n⟦Same⟧.\n",
    "attached: Top.\n\nSame.\n\n⟦Same⟧.\n",
  );
  follows(
    "when its twin is rewritten",
    "A.\n\nSame.\n\n⟦Same⟧.\n\nZ.",
    "attached: B.\n\nOther.\n\n⟦Same⟧.\n\nY.",
  );
  follows(
    "when it is filled in",
    "Price: TBD\n\nOwner: ⟦TBD⟧\n",
    "changed: Price: TBD\n\nOwner: ⟦Ana⟧\n",
  );
  follows(
    "when both of two like lines change",
    "Price: TBD\nOwner: ⟦TBD⟧\n",
    "changed: Price: TBD (net)\nOwner: ⟦Ana⟧\n",
  );
  follows(
    "and not the row that looks like it",
    "- Task 11 owner is TBD\n- Task 12 owner is ⟦TBD⟧\n",
    "changed: - Task 11 owner is TBD!\n- Task 12 owner is ⟦Ana Lima⟧\n",
  );
  follows(
    "when it is filled in and the next paragraph is removed",
    "By: ⟦somebody to be named⟧\n\nWe ship on Monday.\n\nEnd.\n",
    "changed: By: ⟦Ana⟧\n\nEnd.\n",
  );
  follows(
    "when one letter changes",
    "We use the ⟦new ledgor⟧ now.",
    "changed: We use the ⟦new ledger⟧ now.",
  );
  follows(
    "when its only word changes",
    "We use the ⟦ledgor⟧ now.",
    "changed: We use the ⟦ledger⟧ now.",
  );
  follows(
    "through the loss of most of its words",
    "We use one ⟦append-only ledger⟧.",
    "changed: We use one ⟦ledger⟧ that keeps every entry.",
  );
  follows(
    "when it is reflowed",
    "> We use ⟦the new ledger⟧ now.",
    "attached: > We use ⟦the\n> new ledger⟧\n> now.",
  );
  follows(
    "when it is bolded",
    "We use ⟦the new ledger⟧ now.",
    "attached: We use **⟦the new ledger⟧** now.",
  );
  follows(
    "when part of it is bolded",
    "We use ⟦the new ledger⟧ now.",
    "attached: We use ⟦the **new** ledger⟧ now.",
  );
  follows(
    "when line ends change",
    "One\ntwo ⟦three\nfour⟧\n",
    "attached: One\r\ntwo ⟦three\r\nfour⟧\r\n",
  );
  follows(
    "when text beside it changes in CJK",
    "今天⟦发布⟧新版本。",
    "attached: 明天下午⟦发布⟧新版本。",
  );
  follows(
    "when it moves",
    "We ⟦ship on Monday⟧.\n\nAlpha.\n\nBeta.\n\nGamma.\n",
    "attached: Alpha.\n\nBeta.\n\nGamma.\n\nWe ⟦ship on Monday⟧.\n",
  );
  follows(
    "when it moves into a paragraph, and other text takes its place",
    "We ⟦ship on Monday⟧.\n\nAlpha.\n\nBeta.\n\nGamma.\n",
    "attached: Nothing here.\n\nAlpha.\n\nBeta.\n\nGamma. We ⟦ship on Monday⟧. Done.\n",
  );
  follows(
    "when it moves and a letter changes",
    "⟦We ship the ledgor on Monday⟧.\n\nAlpha.\n\nBeta.\n\nGamma.\n",
    "changed: Alpha.\n\nBeta.\n\nGamma.\n\n⟦We ship the ledger on Monday⟧.\n",
  );
  follows(
    "when all of it is rewritten",
    "A.\n\n⟦This is low risk.⟧\n\nZ.",
    "changed: A.\n\n⟦Expect trouble.⟧\n\nZ.",
  );
  follows(
    "when its list is renumbered",
    "1. Stop\n⟦2. Drop the database⟧\n",
    "attached: 1. Stop\n2. Back up\n⟦3. Drop the database⟧\n",
    { tag: "li" },
  );
  follows(
    "and not a like line that is new",
    "- Owner: ⟦TBD⟧\n",
    "changed: - Reviewer: TBD\n- Owner: ⟦Ana⟧\n",
  );
  follows(
    "when a section takes its number",
    "## ⟦Phase 2: Migrate⟧\n\nGo.\n",
    "changed: ## Phase 2: Backup\n\nCopy.\n\n## ⟦Phase 3: Migrate⟧\n\nGo.\n",
  );
  follows(
    "when its section swaps with a twin's",
    "## Linux\n\nRun ⟦it⟧.\n\n## Mac\n\nRun it.\n",
    "attached: ## Mac\n\nRun it.\n\n## Linux\n\nRun ⟦it⟧.\n",
  );
  follows(
    "when a short line moves",
    "## ⟦FAQ⟧\n\nA.\n\nB.\n\nC.\n",
    "attached: A.\n\nB.\n\nC.\n\n## ⟦FAQ⟧\n",
  );
  follows("as an image", "A.\n\n⟦![x](x.png)⟧\n", "attached: New.\n\nA.\n\n⟦![x](x.png)⟧\n", {
    tag: "img",
  });
  follows(
    "as a cell whose twin is filled in",
    "<table><tr>\n<td>TBD</td>\n⟦<td>TBD</td>⟧\n</tr></table>",
    "attached: <table><tr>\n<td>May</td>\n⟦<td>TBD</td>⟧\n</tr></table>",
    { kind: "html", tag: "td" },
  );
  follows(
    "as a Markdown cell that is filled in",
    "| a | b |\n|-|-|\n| TBD | ⟦TBD⟧ |\n",
    "changed: | a | b |\n|-|-|\n| TBD | ⟦Ana⟧ |\n",
    { tag: "td" },
  );
  follows(
    "as an element that grows",
    "⟦<p>One</p>⟧<p>Two</p>",
    'changed: ⟦<p class="x">One more</p>⟧<p>Two</p>',
    {
      kind: "html",
      tag: "p",
    },
  );
});

describe("a comment on a block follows it", () => {
  const html = { kind: "html" };
  const fence = (language) => `\`\`\`${language}\nrun()\n\`\`\``;
  follows("to another level", "A.\n\n⟦## Risks⟧\n", "attached: A.\n\n⟦### Risks⟧\n", { tag: "h2" });
  follows("into a list", "A.\n\n⟦Ship it⟧\n", "attached: A.\n\n⟦- Ship it⟧\n", { tag: "p" });
  follows("into a heading", "A.\n\n⟦Ship it⟧\n", "attached: A.\n\n⟦## Ship it⟧\n", { tag: "p" });
  follows("into another language", `⟦${fence("js")}⟧`, `attached: ⟦${fence("python")}⟧`, {
    tag: "pre",
  });
  follows(
    "from a button to a link",
    "<p>Now ⟦<button>Buy it</button>⟧ here</p>",
    'attached: <p>Now ⟦<a href="/buy">Buy it</a>⟧ here</p>',
    { ...html, tag: "button" },
  );
  follows(
    "when its id is given to another",
    "- T001 Stop the app\n⟦- T002 Drop the table⟧\n",
    "attached: - T001 Stop the app\n- T002 Copy the table\n⟦- T003 Drop the table⟧\n",
    { tag: "li" },
  );
  follows("when it is ticked", "⟦- [ ] Sign off⟧\n", "changed: ⟦- [x] Sign off⟧\n", { tag: "li" });
  follows(
    "when a column with the same text comes before it",
    "| Job | Owner |\n|-|-|\n| Build | ⟦TBD⟧ |\n",
    "attached: | Job | Due | Owner |\n|-|-|-|\n| Build | TBD | ⟦TBD⟧ |\n",
    { tag: "td" },
  );
  follows(
    "as one bar of a chart",
    '<p>Sales <svg><rect height="4"/>⟦<rect height="9"/>⟧</svg></p>',
    'changed: <p>Sales <svg><rect height="4"/>⟦<rect height="7"/>⟧</svg></p>',
    { ...html, tag: "rect" },
  );
  detaches(
    "but not to the step that takes its number",
    "1. Stop\n⟦2. Delete the cache.⟧\n3. Delete the logs.\n",
    "1. Stop\n2. Delete the logs.\n",
    { tag: "li" },
  );
  detaches("but not when nothing says which twin is left", "⟦Same.⟧\n\nSame.\n", "Same.\n", {
    tag: "p",
  });
});

describe("in generated rewrites of real READMEs", () => {
  const [seed, wanted] = [Number(process.env.SEED ?? 1), Number(process.env.RUNS ?? 4000)];
  it(`none of ${wanted} comments is misplaced, and 98% of those whose text is kept follow it`, () => {
    const { wrong, lost, kept, keptFollowed, ...rest } = followGenerated(seed, wanted);
    console.log(JSON.stringify({ ...rest, kept, keptFollowed, wrong: wrong.length }));
    assert.deepEqual(wrong, []);
    assert.ok(keptFollowed >= kept * 0.98, JSON.stringify(lost.slice(0, 5)));
  }).timeout(0);
});

describe("when one line has changed, a comment on other words", () => {
  const shifted = (before, after, span, quote) => {
    const line = changedLine(before, after);
    const origin = { ...span, revision: "0", precision: "exact" };
    return line && followPast(line, origin, quote, parseDocument("markdown", after));
  };

  it("is shifted to the place that matching gives it", () => {
    const texts = readmes().flatMap(({ markdown }) => (markdown.length < 6000 ? markdown : []));
    let shifts = 0;
    const check = (before, at, removed, typed, nth, isNear) => {
      const words = [...before.matchAll(/[a-z]{4,}/g)];
      const { 0: quote = "", index: start = 0 } = words[nth % words.length] ?? [];
      const [then, span] = [
        parseDocument("markdown", before),
        { start, end: start + quote.length },
      ];
      fc.pre(visibleText(then, span)?.glyphs === quote);
      const cut = isNear ? Math.max(0, start - 40 + (at % 80)) : at % before.length;
      const after = before.slice(0, cut) + typed + before.slice(cut + removed);
      const found = shifted(before, after, span, quote);
      if (!found) return;
      shifts++;
      const matching = new Matching(then, then.withText(after));
      const origin = { ...span, revision: "0", precision: "exact" };
      assert.equal(after.slice(found.span.start, found.span.end), quote);
      assert.deepEqual(found, follow(origin, quote, matching.now, { matching }) ?? found);
    };
    const typed = fc.constantFrom("", "x", " new words ", "`", "```", "<!--", "# ", "|", "\n");
    const any = fc.noBias(fc.nat());
    fc.assert(
      fc.property(fc.constantFrom(...texts), any, fc.nat(9), typed, any, fc.boolean(), check),
      seeded(400),
    );
    assert.ok(shifts > 100, `Only ${shifts} comments were shifted.`);
  });

  it("is shifted within that line only while it cannot be mistaken", () => {
    const before = "We ship the ledger on Monday, if the last tests pass.\n";
    const spanAfter = (old, fresh) =>
      shifted(before, before.replace(old, fresh), { start: 12, end: 18 }, "ledger")?.span;
    assert.deepEqual(spanAfter("ship", "deliver"), { start: 15, end: 21 });
    assert.deepEqual(spanAfter("Monday", "Friday"), { start: 12, end: 18 });
    assert.equal(spanAfter("ledger", "ledgers"), undefined);
    assert.equal(spanAfter("Monday", "ledger day"), undefined);
    assert.equal(spanAfter(/on Monday.*/, "to nobody, and start a new one"), undefined);
  });

  it("is left to matching if that line hides it, or if its own words have changed", () => {
    const [before, two] = ["One\n\nTwo\n\n-->\n", { start: 5, end: 8 }];
    assert.deepEqual(shifted(before, `A ${before}`, two, "Two").span, { start: 7, end: 10 });
    assert.equal(shifted(before, `<!-- ${before}`, two, "Two"), undefined);
    assert.equal(shifted(before, before.replace("Two", "Two Two"), two, "Two"), undefined);
    assert.equal(shifted(before, `A\n${before}`, two, "Two"), undefined);
  });
});

describe("a comment is detached rather than misplaced", () => {
  detaches(
    "when a short heading is gone, and one elsewhere has some of its words",
    "Install it first.\n\nThen import it.\n\nCall it so.\n\n⟦### format(obj, options)⟧\n\nIt returns text.\n",
    "Install it first.\n\n### options.format\n\nThen import it.\n\nCall it so.\n\nIt returns text.\n",
    { tag: "h3" },
  );
  detaches(
    "by a like paragraph",
    "⟦We ship on Monday.⟧\n\nA.\n\nWe skip on Friday.\n",
    "A.\n\nWe skip on Friday.\n",
  );
  detaches(
    "by a like sentence beside it",
    "⟦We ship on Monday.⟧ We skip on Friday.\n",
    "We skip on Friday.\n",
  );
  detaches(
    "by a like paragraph that is new",
    "⟦We ship on Monday.⟧\n\nA.\n\nB.\n",
    "A.\n\nB.\n\nWe skip on Friday.\n",
  );
  detaches(
    "by the same words elsewhere",
    "Price: TBD\n\nA.\n\nOwner: ⟦TBD⟧\n",
    "Price: TBD\n\nA.\n",
  );
  detaches(
    "by an equal heading that its list has moved under",
    "## A\n\nFirst part of it all.\n\n⟦### Metrics⟧\n\n- Requests served in each second\n\n## B\n\nSecond part of it all.\n\n### Metrics\n",
    "## A\n\nFirst part of it all.\n\n### Metrics\n\n## B\n\nSecond part of it all.\n\n### Metrics\n\n- Requests served in each second\n",
    { tag: "h3" },
  );
  detaches(
    "by a new sentence where its own was split off and reworded",
    "Espree began as a fork of an older parser, long before the new syntax came. It is now built on Acorn, whose modules let us extend its core. The goal is ⟦to produce output⟧ that is similar with a like API.\n",
    "Espree began as a fork of an older parser, long before the new syntax came. It is now built on Acorn, whose modules let us extend its core. The audit service will deploy it.\n\nThe goal is to produce output that is similar with like API.\n",
  );
  detaches(
    "by a copy of its code block that has the same line",
    "Top.\n\n```sh\nnpm install the-first-tool\n⟦pnpm add the-first-tool⟧\nnow run the whole thing once\n```\n",
    "Top.\n\n```sh\nnpm install the-first-tool\npnpm add the-first-tool\n```\n\n```sh\nmake something else here\nnow run the whole thing once\npnpm add the-first-tool\n```\n",
  );
  detaches(
    "by one of two rewordings that are about as close",
    "## A\n\n⟦The export service will retry the upload three times.⟧\n\n## B\n\nEnd.\n",
    "## A\n\nThe export worker should repeat the upload three times.\n\n## B\n\nEnd.\n\nThe export service may retry one upload five times.\n",
    { tag: "p" },
  );
  detaches(
    "by the one sentence of its selection that is left",
    "Top.\n\nThe cache is cleared at ⟦night. Nobody has to be there⟧ for it.\n\nMiddle.\n\nEnd.\n",
    "Top.\n\nMiddle.\n\nEnd. The cache is cleared at night.\n",
  );
  detaches(
    "by a short paragraph that moved into its place",
    "Top.\n\nEvery tool has ⟦its own output⟧ format.\n\nMiddle.\n\n## Plan\n\nOwner: TBD\n",
    "Top.\n\nOwner: Alice\n\nMiddle.\n\n## Plan\n",
  );
  detaches(
    "by a like row of another table",
    "| Part | Done |\n|-|-|\n| admin queue | No |\n⟦| nightly reporting schema job | No |⟧\n| sync cache | Yes |\n\nText.\n\n| Part | Risk |\n|-|-|\n| login page | Low |\n",
    "| Part | Done |\n|-|-|\n| admin queue | No |\n| sync cache | Yes |\n\nText.\n\n| Part | Risk |\n|-|-|\n| login page | Low |\n| nightly reporting schema job | High |\n",
    { tag: "tr" },
  );
  detaches(
    "by another code block that has one of its lines",
    "A.\n\n⟦```js\nconst tmp = require('temporary');\nconst file = tmp.fileSync();\nconsole.log(file.name);\nconsole.log(file.fd);\n```⟧\n\nB.\n",
    "A.\n\nB.\n\n```js\nconst tmp = require('temporary');\nwatch(folder, report);\nif (problem) throw problem;\nfinish();\n```\n",
    { tag: "pre" },
  );
  detaches(
    "by a similar item that stands where its paragraph was",
    "Top.\n\n⟦The admin queue should deploy the upload index without any downtime.⟧\n\nEnd.\n",
    "Top.\n\n- Review the index client without any help\n\nEnd.\n",
    { tag: "p" },
  );
  detaches(
    "by a short twin, when its own text was joined to the next paragraph",
    "## A\n\nOwner: ⟦TBD⟧\n\nThe worker must check the queue.\n\n## B\n\nEnd.\n",
    "## A\n\nOwner: audit\n\nThen the cache Owner: TBD\n\nThe worker must check the queue.\n\n## B\n\nEnd.\n",
  );
  detaches(
    "by the twin beside it, when one of the two has moved",
    "# A\n\nOne.\n\nThe default is to ignore them.\n\nThe ⟦default⟧ is to ignore them.\n\n# B\n\nTwo.\n\n# C\n\nEnd.\n",
    "# A\n\nOne.\n\nThe default is to ignore them.\n\n# C\n\nEnd.\n\nThe default is to ignore them.\n\n# B\n\nTwo.\n",
  );
  detaches(
    "by a near copy that was joined to its paragraph",
    "Top.\n\nAsk the ⟦caller⟧, and then run the work inside it:\n\nEnd.\n",
    "Top.\n\nAsk the caller, and then run a job inside it: Ask the caller, and then run the work inside it:\n\nEnd.\n",
  );
  detaches(
    "by a near copy of the paragraph that it was joined to",
    "Top.\n\nThe client must move the audit worker first.\n\n⟦The client must reset the audit report first.⟧\n\nEnd.\n",
    "Top.\n\nThe client must move the audit worker first. The client must reset the audit report first.\n\nA client must move the audit worker first. New client must reset the audit report first.\n\nEnd.\n",
    { tag: "p" },
  );
  detaches("when its word is deleted", "This is ⟦very⟧ low risk.", "This is low risk.");
  detaches(
    "by the next item, which changed too",
    "<ul>\n⟦<li>Fast sync</li>⟧\n<li>Dark mode</li>\n</ul>",
    '<ul>\n<li class="a">Dark mode</li>\n</ul>',
    { kind: "html", tag: "li" },
  );
  detaches("when it is commented out", "A ⟦big⟧ deal.\n", "<!--\nA big deal.\n-->\n");
  detaches("when its word is commented out", "A ⟦big⟧ deal.\n", "A <!-- big --> deal.\n");
  detaches("when the file is emptied", "A ⟦big⟧ deal.\n", "");
  detaches(
    "when its element is removed",
    "<p>One</p>\n⟦<p>Two</p>⟧\n<p>Three</p>",
    "<p>One</p>\n<p>Three</p>",
    {
      kind: "html",
      tag: "p",
    },
  );
});

describe("in real READMEs", () => {
  it("a line that no change touches is found at its new offset", () => {
    const documents = readmes()
      .map(({ markdown }) => markdown.split(/(?<=\n)/))
      .filter((lines) => lines.length > 30);
    const change = fc.record({ at: fc.nat(), kind: fc.constantFrom("insert", "delete", "reword") });
    let checked = 0;
    const property = fc.property(
      fc.constantFrom(...documents),
      fc.nat(),
      fc.array(change, { maxLength: 12 }),
      (lines, pick, changes) => {
        const prose = lines.filter(
          (line) =>
            /^[A-Z][a-z ]{20}/.test(line) && lines.indexOf(line) === lines.lastIndexOf(line),
        );
        if (prose.length === 0) return;
        const kept = prose[pick % prose.length];
        const after = [...lines];
        for (const { at, kind } of changes) {
          const index = at % after.length;
          if (kind === "insert") after.splice(index, 0, `Inserted line ${at}.\n`);
          // Markup stays, since breaking it can hide the line, which rightly detaches it.
          else if (after[index] === kept || /[<>`]/.test(after[index])) continue;
          else after[index] = kind === "delete" ? "" : after[index].replace(/[a-z]+/, "reworded");
        }
        const mark = (all) =>
          all
            .map((line) =>
              line === kept
                ? `⟦${line.slice(0, 12).trimEnd()}⟧${line.slice(line.slice(0, 12).trimEnd().length)}`
                : line,
            )
            .join("");
        if (carried(mark(lines), lines.join("")) === "detached") return;
        assert.equal(carried(mark(lines), after.join("")), `attached: ${mark(after)}`);
        checked++;
      },
    );
    fc.assert(property, { seed: 20_261_225, numRuns: 300 });
    assert.ok(checked > 150, `only ${checked} runs had a line to follow`);
  });
});

describe("a comment on syntax that the first release showed as text stays attached", () => {
  for (const [text, start, end, tag] of [
    ["::: tip\nMind it.\n:::\n", 0, 7],
    ["> [!NOTE]\n> Mind it.\n", 2, 20, "p"],
  ])
    it(JSON.stringify(text), () => {
      const origin = { start, end, tag, revision: "0", precision: "exact" };
      const found = follow(origin, text.slice(start, end), parseDocument("markdown", text));
      assert.equal(found.state, "attached");
    });
});
