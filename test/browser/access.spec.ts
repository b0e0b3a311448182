import { audit } from "../support/audit";
import { Repo } from "../support/gitProject";
import { notebook, sampleCells } from "../support/notebooks";
import { Agent, finding, goldfishRound } from "../support/protocol";
import { expect, sendAndPoll, test } from "./fixtures";

const PLAN = "# Plan\n\nWe ship the ledger soon.\n\nThe risk is low.\n\n- [ ] Write it\n";

const PRECEDING = 2;

function keysOf(page) {
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (control) => {
    for (let tabs = 0; tabs < 30; tabs++) {
      const place = await control.evaluate((it) =>
        document.activeElement.compareDocumentPosition(it),
      );
      if (place === 0) return;
      // Tab does not come back from the end of a browser that has no address bar.
      await press(place & PRECEDING ? "Shift+Tab" : "Tab");
    }
    await expect(control).toBeFocused();
  };
  return { press, tabTo };
}

test.use({ hasOwnHost: true });

test("the whole loop works by keyboard alone", async ({ review, project, page }) => {
  const panel = await review("a.md", PLAN);
  const { press, tabTo } = keysOf(page);
  await expect(panel.page.getByText("We ship")).toBeVisible();
  await tabTo(panel.frameElement);

  await press("Alt+ArrowDown", "Alt+ArrowDown", ...Array(4).fill("Alt+ArrowRight"));
  await press(...Array(5).fill("Shift+ArrowRight"), "ControlOrMeta+Alt+m");
  await expect(panel.composer).toBeFocused();
  await page.keyboard.type("Which one?");
  await press("ControlOrMeta+Enter");
  await expect(panel.frameElement).toBeFocused();

  await press("Alt+ArrowDown", "ControlOrMeta+Alt+m");
  await expect(panel.composer).toBeFocused();
  await page.keyboard.type("Say why.");
  await press("ControlOrMeta+Enter");
  await expect(panel.frameElement).toBeFocused();

  await press(...Array(4).fill("Alt+ArrowRight"), "Alt+F10");
  await expect(panel.button("Edit")).toBeFocused();
  await press("Enter");
  await expect.poll(() => panel.inPage(() => document.designMode)).toBe("on");
  await page.keyboard.type("high");

  await press("ControlOrMeta+Alt+Enter");
  await expect(panel.note).toBeFocused();
  await page.keyboard.type("By keys.");
  await press("ControlOrMeta+Enter");
  expect(await project.cli("poll", "a.md", "--timeout", "10")).toMatchObject({
    overall_note: "By keys.",
    pages: [
      {
        comments: [
          { quote: "ledger soon", feedback: "Which one?" },
          { quote: "The risk is low.", feedback: "Say why." },
        ],
        edits: [{ after: "The risk is high." }],
      },
    ],
  });

  project.replace("a.md", "soon", "in May");
  await project.cli("poll", "a.md", "--ack", "--timeout", "0");
  await press("Alt+F10");
  await tabTo(panel.button("Changes"));
  await press("Enter");
  await expect.poll(() => panel.highlights("doc-review-added")).toEqual(["in May"]);
  await press("ControlOrMeta+Alt+Enter");
  await tabTo(panel.button("End review"));
  await press("Enter");
  expect(await project.cli("poll", "a.md")).toMatchObject({ status: "closed" });
});

test("axe finds no violation in any state of the panel", async ({ review, project, page }) => {
  const panel = await review("SPEC.md", PLAN);
  await panel.setDrawer(true);
  await audit(page, "empty");

  await panel.comment("ledger", "Which one?");
  await panel.edit();
  await panel.retype("low", "high");
  await sendAndPoll(panel, project, "SPEC.md");
  project.replace("SPEC.md", "soon", "in May");
  await project.cli("poll", "SPEC.md", "--ack", "--timeout", "0");
  await panel.retype("Write", "Draft");
  await panel.startComment("Plan");
  await panel.composer.fill("A draft");
  await panel.button("Outline").click();
  await panel.button("Find").click();
  await panel.findBox.fill("absent");
  await expect(panel.outline.getByRole("button")).toHaveAccessibleDescription(
    /1 comment, \d edits?, \d changes?/,
  );
  await audit(page, "editing, composing and finding");
  await panel.button("Outline").click();
  await panel.button("Find").click();

  await panel.write("A title?");
  const agent = new Agent(project, "goldfish", ["spec"]);
  await agent.run("start", "--doc", "SPEC.md", "--reviewers", "rubric");
  await goldfishRound(agent, { rubric: [finding("P0"), finding("P2", "Vague.", "SPEC.md:3")] });
  await agent.run("answer", "rubric-1-1", "--as", "escalate", "--why", "Nobody knows");
  await panel.button("Changes").click();
  await panel.setDrawer(true);
  await panel.button("End review").click();
  await expect(panel.button("Fix it")).toBeVisible();
  await expect(panel.past("Not applied")).toBeAttached();
  await audit(page, "items, rounds, findings and a decision");
});

test("a first review shows only the controls that apply to it", async ({ review }) => {
  const panel = await review("a.md", PLAN);
  await expect(panel.button("Outline")).toBeVisible();
  const controls = panel.ui.getByRole("button").or(panel.ui.getByRole("combobox"));
  expect(
    await controls.evaluateAll((all) => all.map((it) => it.ariaLabel ?? it.textContent)),
  ).toEqual(["View", "Edit", "Outline", "Find", "Comments", "Approve", "Send to agent"]);
});

for (const width of [450, 1200]) {
  test(`a Git change goes to its approval by keyboard, with no axe violation, at ${width} px`, async ({
    review,
    project,
    page,
  }) => {
    await page.setViewportSize({ width, height: 720 });
    project.write("a.md", PLAN);
    project.write("total.js", "let total = 1;\n");
    new Repo(project).commitAll();
    project.replace("a.md", "soon", "in May");
    project.replace("total.js", "1", "2");
    project.write("z.ipynb", notebook(sampleCells()));
    const panel = await review("diff");
    const { press, tabTo } = keysOf(page);
    await tabTo(panel.file("a.md"));
    await press("ArrowDown", "Enter");
    await expect(panel.page.getByText("total").first()).toBeVisible();
    await tabTo(panel.viewed);
    await press("Space");
    await expect(panel.ui.getByText("3 files, 1 viewed")).toBeVisible();
    await audit(page, "the files of a change");

    await press("ControlOrMeta+Alt+Enter");
    await expect(panel.note).toBeFocused();
    await page.keyboard.type("Tidy up.");
    await press("ControlOrMeta+Enter");
    await project.cli("poll", "diff", "--timeout", "10");
    project.replace("a.md", "low", "high");
    await project.cli("poll", "diff", "--ack", "--timeout", "0");
    await panel.setDrawer(true);
    await expect(panel.button("Accept")).toBeVisible();
    await audit(page, "an unasked change");
    await tabTo(panel.approveButton);
    await press("Enter");
    await expect(panel.ui.getByRole("alertdialog")).toBeFocused();
    await audit(page, "a question before approving");
    await tabTo(panel.button("Cancel"));
    await press("Enter");
    await expect(panel.approveButton).toBeFocused();
    await press("ControlOrMeta+Alt+n");
    await tabTo(panel.button("Accept"));
    await press("Enter");
    await expect(panel.button("Accept")).toBeHidden();
    await tabTo(panel.approveButton);
    await press("Enter");
    expect(await project.cli("poll", "diff", "--timeout", "10")).toMatchObject({
      verdict: "approved",
    });
    await audit(page, "approved");
  });
}

test("the reason for a decision keeps its text and caret while the review changes", async ({
  review,
  project,
  page,
}) => {
  const panel = await review("SPEC.md", PLAN);
  const agent = new Agent(project, "goldfish", ["spec"]);
  await agent.run("start", "--doc", "SPEC.md", "--reviewers", "rubric");
  await goldfishRound(agent, { rubric: [finding("P1"), finding("P2")] });
  await panel.setDrawer(true);
  await panel.button("Order rework").click();
  const reason = panel.ui.getByRole("textbox", { name: "What has to be reworked" });
  await expect(reason).toBeFocused();
  await page.keyboard.type("risks");
  await page.keyboard.press("Home");

  await agent.run("answer", "rubric-1-2", "--as", "decline", "--why", "It is clear");
  await expect(panel.button("Show 1 closed finding")).toBeVisible();
  await page.keyboard.type("The ");
  await expect(reason).toHaveValue("The risks");
  await page.keyboard.press("ControlOrMeta+Enter");
  await expect(reason).toBeHidden();
});
