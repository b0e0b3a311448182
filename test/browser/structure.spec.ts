/** Edits of structure: what the card says, what the agent gets, and how a hand edit is judged. */
import { expect, acknowledge, sendAndPoll, test } from "./fixtures";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==",
  "base64",
);
const LIST = "- Build\n- Test\n- Ship";
const table = (...rows) => ["| Job | Owner | Due |", "|-|-|-|", ...rows].join("\n");
const keys =
  (text, ...pressed) =>
  async (panel) => {
    await panel.caretAfter(text);
    for (const key of pressed) {
      if (key.startsWith("=")) await panel.window.keyboard.type(key.slice(1));
      else await panel.window.keyboard.press(key);
    }
  };

/** `right` and `wrong` are what an agent might write in place of `text`. */
const CASES = {
  "a new sub-item": {
    text: LIST,
    act: keys("Build", "Enter", "Tab", "=Lint"),
    says: "Add “Lint” as a bulleted sub-item of “Build”",
    sent: { before: "Build", after: "Build\nLint", source: { line: 5, end_line: 5 } },
    right: ["- Build\n  - Lint\n- Test\n- Ship", "* Build\n\n    + Lint\n\n* Test\n* Ship"],
    wrong: [
      "- Build\n- Lint\n- Test\n- Ship",
      "- Build\n- Test\n  - Lint\n- Ship",
      "- Build\n  1. Lint\n- Test\n- Ship",
      "- Build\n\n  Lint\n- Test\n- Ship",
    ],
  },
  "a new item": {
    text: "1. Build\n2. Test\n3. Ship",
    act: keys("Build", "Enter", "=Lint"),
    says: "Add “Lint” as a list item",
    sent: { kind: "inserted", inserted_after: "Build", inserted_before: "Test" },
    right: ["1. Build\n2. Lint\n3. Test\n4. Ship", "1) Build\n1) Lint\n1) Test\n1) Ship"],
    wrong: [
      "1. Build\n   1. Lint\n2. Test\n3. Ship",
      "1. Build\n2. Test\n3. Lint\n4. Ship",
      "1. Build\n\nLint\n\n2. Test\n3. Ship",
      "1. Build\n- Lint\n2. Test\n3. Ship",
    ],
  },
  "an indent": {
    text: LIST,
    act: keys("Test", "Tab"),
    says: "Indent “Test” under “Build”",
    sent: { before: "Test", after: "Test", source: { line: 6, end_line: 6 } },
    right: ["- Build\n    - Test\n- Ship"],
    wrong: [LIST, "- Build\n- Test\n  - Ship"],
  },
  "an outdent": {
    text: "- Plan\n  - Build\n    - Test\n      - Unit\n- Ship",
    act: keys("Test", "Shift+Tab"),
    says: "Outdent “Test” by 1 level",
    right: ["- Plan\n  - Build\n  - Test\n    - Unit\n- Ship"],
    wrong: [
      "- Plan\n  - Build\n- Test\n  - Unit\n- Ship",
      "- Plan\n  - Build\n  - Test\n  - Unit\n- Ship",
    ],
  },
  numbering: {
    text: LIST,
    act: async (panel) => {
      await panel.caretAfter("Test");
      await panel.button("Numbered list").click();
    },
    says: "Make “Build”, “Test” and “Ship” numbered items",
    right: ["1. Build\n1. Test\n1. Ship"],
    wrong: ["* Build\n* Test\n* Ship", "- Build\n1. Test\n- Ship"],
  },
  "a split": {
    text: "One is here. Two is here.",
    act: keys("One is here.", "Enter"),
    says: "Split off “Two is here.” as a paragraph",
    right: ["One is\nhere.\n\nTwo is here."],
    wrong: ["One is here.\nTwo is here.", "One is here.\\\nTwo is here."],
  },
  "a join": {
    text: "One is here.\n\nTwo is here.",
    act: keys("One is here.", "= ", "Delete"),
    right: ["One is here.\nTwo is here."],
    wrong: ["One is here.\n\nTwo is here.", "One is here."],
  },
  "a filled cell": {
    text: table("| Build | | |", "| Test | | May |"),
    act: async (panel) => {
      await panel.page.locator("td").nth(1).click();
      await panel.window.keyboard.type("Ana");
    },
    sent: { before: "", after: "Ana", cell: { row: "Build", column: "Owner" } },
    right: [table("|Build|Ana||", "| Test | | May |")],
    wrong: [
      table("| Build | | Ana |", "| Test | | May |"),
      table("| Build | | |", "| Test | Ana | May |"),
    ],
  },
  "a break in a cell": {
    text: table("| Build | Ana | May |"),
    act: keys("Ana", "Enter", "=Bob"),
    says: "Add “Bob” as a new line, after “Ana”",
    right: [table("| Build | Ana<br>Bob | May |")],
    wrong: [table("| Build | Ana Bob | May |"), table("| Build | Ana | May |", "| | Bob | |")],
  },
  "a deleted item": {
    text: LIST,
    act: keys("Test", "ControlOrMeta+Shift+k"),
    right: ["- Build\n- Ship"],
    wrong: [LIST, "- Build\n-\n- Ship"],
  },
  "a moved row": {
    text: table("| Build | Ana | May |", "| Test | Bob | June |", "| Ship | Cy | July |"),
    act: keys("Build", "Alt+ArrowDown"),
    right: [table("|Test|Bob|June|", "|Build|Ana|May|", "|Ship|Cy|July|")],
    wrong: [table("|Test|Bob|June|", "|Ship|Cy|July|", "|Build|Ana|May|")],
  },
  "a fence moved below a quote": {
    text: "```sh\nmake all\n```\n\n> Mind the gap.",
    act: keys("make all", "Alt+ArrowDown"),
    right: ["> Mind the gap.\n\n~~~sh\nmake all\n~~~"],
    wrong: ["> Mind the gap.\n> ```sh\n> make all\n> ```", "> Mind the gap.\n\nmake all"],
  },
  "a moved image": {
    text: "![Chart](dot.png)\n\nSales rose.\n\nCosts fell.",
    act: async (panel) => {
      await panel.page.getByRole("img").evaluate((image) => {
        getSelection().collapse(image.parentNode, 1);
        image.closest("main").focus();
      });
      await panel.window.keyboard.press("Alt+ArrowDown");
    },
    right: ["Sales rose.\n\n![Chart](dot.png)\n\nCosts fell."],
    wrong: ["Sales rose.\n\nCosts fell.\n\n![Chart](dot.png)"],
  },
  "a link's address": {
    text: "Read [the guide](https://a.example/old) first.",
    act: async (panel) => {
      await panel.caretAfter("the gu");
      await panel.button("Link").click();
      await panel.ui.getByRole("textbox", { name: /address/i }).fill("https://a.example/é");
      await panel.window.keyboard.press("Enter");
    },
    says: "Link “the guide” to https://a.example/é instead of https://a.example/old",
    right: ["Read [the guide][g] first.\n\n[g]: https://a.example/é"],
    wrong: ["Read [the guide](https://a.example/e) first.", "Read the guide first."],
  },
  "a tick": {
    text: "- [ ] Build\n- [ ] Test",
    act: (panel) => panel.page.getByRole("checkbox").last().click(),
    says: "Tick “Test”",
    right: ["* [ ] Build\n* [X] Test"],
    wrong: ["- [x] Build\n- [ ] Test"],
  },
  "one of two equal words in bold": {
    text: "We test and then test again.",
    act: async (panel) => {
      await panel.select("test", 1);
      await panel.button("Bold").click();
    },
    says: "Make “test” bold",
    right: ["We test and then __test__ again."],
    wrong: ["We **test** and then test again.", "We test and then **test again**."],
  },
  "a pasted image": {
    text: "See the chart.",
    act: async (panel) => {
      await panel.caretAfter("chart.");
      await panel.pasteImage(PNG);
      await expect(panel.page.locator("img")).toHaveCount(1);
    },
    says: "Add an image after “See the chart.”",
    right: ["See the chart. ![A chart](img/any-name.png)"],
    wrong: ["See the chart.", "![](a.png) See the chart."],
  },
  "pasted structure": {
    text: "See below.",
    act: async (panel) => {
      await keys("below.", "Enter")(panel);
      await panel.paste({
        "text/html": "<h2>Steps</h2><ol><li>Build<ul><li>Lint</li></ul></li><li>Ship</li></ol>",
        "text/plain": "Steps Build Lint Ship",
      });
      await expect(panel.page.locator("li li")).toHaveCount(1);
    },
    right: ["See below.\n\nSteps\n-----\n\n1. Build\n    * Lint\n1. Ship"],
    wrong: [
      "See below.\n\n## Steps\n\n1. Build\n2. Lint\n3. Ship",
      "See below.\n\n### Steps\n\n1. Build\n   - Lint\n2. Ship",
    ],
  },
};

const documentWith = (text, top = "Plan") => `# ${top}\n\nAn opening.\n\n${text}\n\nA closing.\n`;

test.beforeEach(({ context }) => context.grantPermissions(["clipboard-read", "clipboard-write"]));

for (const [name, { text, act, says, sent, right, wrong }] of Object.entries(CASES)) {
  test(`${name} is described, and a hand edit of it is judged`, async ({ review, project }) => {
    project.write("dot.png", PNG);
    const panel = await review("a.md", documentWith(text));
    await panel.edit();
    await act(panel);
    await panel.setDrawer(true);
    if (says) await expect(panel.cards.locator(".step")).toHaveText([says]);
    else await expect(panel.cards.first()).toBeVisible();
    await expect(panel.cards.filter({ hasText: /Formatting|<\w+/ })).toHaveCount(0);
    const { edits } = (await sendAndPoll(panel, project, "a.md")).pages[0];
    if (says) expect(edits).toMatchObject([{ structure: [says] }]);
    if (sent) expect(edits).toMatchObject([sent]);

    const missedWith = async (written) => {
      project.write("a.md", documentWith(written, "The plan"));
      return (await project.cli("status", "a.md")).edits_not_applied;
    };
    // The wrong ones come first, since an edit that was seen in the file is judged from there on.
    for (const written of wrong) expect.soft(await missedWith(written), written).not.toEqual([]);
    for (const written of right) expect.soft(await missedWith(written), written).toEqual([]);
    await acknowledge(project, "a.md");
    await expect(panel.past("Applied verbatim")).toHaveCount(edits.length);
  });
}

test("a flat sub-item and a missed tick are explained to both sides", async ({
  review,
  project,
}) => {
  const panel = await review("a.md", documentWith(`${LIST}\n\nThen:\n\n- [ ] Sign off`));
  await panel.edit();
  await keys("Build", "Enter", "Tab", "=Lint")(panel);
  await panel.page.getByRole("checkbox").click();
  await sendAndPoll(panel, project, "a.md");
  project.replace("a.md", "- Test", "- Lint\n- Test");
  const { warning } = await acknowledge(project, "a.md");
  expect(warning).toMatch(
    /\(structure differs\) at \S+ needs this: Add “Lint” as a bulleted sub-item of “Build”\./,
  );
  expect(warning).toMatch(/\(not applied\) at \S+ needs this: Tick “Sign off”\./);
  expect(warning).not.toContain("should read");
  await expect(panel.past("Structure differs")).toContainText("sub-item of “Build”");
  await expect(panel.past("Not applied")).toContainText("Tick “Sign off”");
});

test("new and deleted blocks in components are written, and pass the check", async ({
  review,
  project,
}) => {
  const page = (card, aside, step) =>
    documentWith(`<Card>\n  ${card}\n</Card>\n\n<Aside>${aside}</Aside>\n\n<Step>${step}\n</Step>`);
  const panel = await review("a.mdx", page("Sow early.", "Keep it dry.", "\n  Gone"));
  await panel.edit();
  await keys("early.", "Enter", "=Then water.")(panel);
  await keys("dry.", "Enter", "=And cool.")(panel);
  await keys("Gone", "Shift+Home", "Backspace")(panel);
  await sendAndPoll(panel, project, "a.mdx");
  expect(await project.cli("apply", "a.mdx")).toMatchObject({ skipped: [] });
  expect(project.read("a.mdx")).toBe(
    page("Sow early.\n\n  Then water.", "\n  Keep it dry.\n\n  And cool.\n", ""),
  );
  await acknowledge(project, "a.mdx");
  await expect(panel.past("Applied verbatim")).toHaveCount(3);
  expect(await project.cli("changes", "a.mdx")).toMatchObject({ not_done: [], unasked: [] });
});

test("titled code and a key of front matter move and go as wholes", async ({ review, project }) => {
  const fence = (name) => `~~~js title="${name}.js"\n${name}();\n~~~`;
  const page = (keys, ...blocks) => `---\n${keys}\n---\n\n${documentWith(blocks.join("\n\n"))}`;
  const panel = await review(
    "a.md",
    page("a: 1\nb: two", "One.", fence("up"), "Two.", fence("cut")),
  );
  await panel.edit();
  await keys("two", "Alt+ArrowUp")(panel);
  await keys("up()", "Alt+ArrowUp")(panel);
  await keys("cut()", "ControlOrMeta+Shift+k")(panel);
  const { edits } = (await sendAndPoll(panel, project, "a.md")).pages[0];
  expect(edits.map(({ source }) => source.precision)).toEqual(["exact", "exact", "exact"]);
  expect(await project.cli("apply", "a.md")).toMatchObject({ skipped: [] });
  expect(project.read("a.md")).toBe(page("b: two\na: 1", fence("up"), "One.", "Two."));
});

test("a saved indent in HTML is undone if the agent flattens it", async ({ review, project }) => {
  const flat = "<!doctype html><h1>Plan</h1>\n<ul>\n<li>Build</li>\n<li>Test</li>\n</ul>\n";
  const panel = await review("a.html", flat);
  await panel.edit();
  await keys("Test", "Tab")(panel);
  await expect.poll(() => project.read("a.html")).not.toBe(flat);
  const { edits } = (await sendAndPoll(panel, project, "a.html")).pages[0];
  expect(edits).toMatchObject([{ saved: true, structure: ["Indent “Test” under “Build”"] }]);
  const missed = async () => (await project.cli("status", "a.html")).edits_not_applied;
  project.replace("a.html", "Plan", "The plan");
  expect(await missed()).toEqual([]);
  project.write("a.html", flat.replace("Plan", "The plan"));
  expect(await missed()).toEqual([edits[0].id]);
});

test("a resized image is described in words", async ({ review, project, page }) => {
  project.write("dot.png", PNG);
  const panel = await review("a.md", documentWith('<img src="dot.png" alt="Map" width="200">'));
  await panel.edit();
  await panel.pointAt(panel.page.getByRole("img"));
  const { x, y, width } = await panel.button("Resize image").boundingBox();
  await panel.button("Resize image").hover();
  await page.mouse.down();
  await page.mouse.move(x + width / 2 - 50, y, { steps: 4 });
  await page.mouse.up();
  await panel.setDrawer(true);
  await expect(panel.cards.locator(".change")).toHaveText(
    /^Resize the image “Map” to 1\d\d px wide$/,
  );
});
