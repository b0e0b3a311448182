/** The person types on in text that is sent, and the agent then makes that text, or something like it. */
import { expect, sendAndPoll, test } from "./fixtures";

const PLAN = "Two words here\n\n- Stop the writers\n- Start again\n\n## End\n\nThree ends\n";
const AGAIN = "- Start again\n";

/** Types and sends `sent` after some words, then types `more` at its end. */
async function typeOn({ review, project }, after, sent, more) {
  const panel = await review("a.md", PLAN);
  const { keyboard } = panel.window;
  await panel.edit();
  await panel.caretAfter(after);
  await keyboard.type(sent);
  const { batch_id } = await sendAndPoll(panel, project, "a.md");
  await panel.caretAfter(sent.split("\n").at(-1) || "here");
  await keyboard.type(more);
  const acknowledge = () => project.cli("poll", "a.md", "--ack", batch_id, "--timeout", "0");
  return {
    panel,
    keyboard,
    acknowledge,
    async agentWrites(text) {
      project.write("a.md", text.replace("Three", "Last"));
      await expect(panel.page.getByText("Last ends")).toBeVisible();
    },
    async expectLines(...lines) {
      const shown = () => panel.inPage(() => document.body.innerText.replace(/\s*\n/g, "|"));
      await expect.poll(shown).toContain(`${lines.join("|")}|`);
    },
    async keepMine() {
      await panel.setDrawer(true);
      await panel.button("Keep mine").click();
    },
    async nextEdits() {
      await acknowledge();
      const edits = (await sendAndPoll(panel, project, "a.md")).pages[0].edits;
      expect(edits.every(({ source }) => source.line > 0)).toBe(true);
      return edits.map(({ before, after }) => [before, after]);
    },
  };
}

for (const [kind, after, next] of [
  ["items", "Start again", "End"],
  ["paragraphs", "words here", "Stop the writers"],
]) {
  test(`typing goes on in the last of two sent ${kind} when both are applied`, async ({
    review,
    project,
  }) => {
    const it = await typeOn({ review, project }, after, "\nCheck totals\nTell the team", " today");
    await project.cli("apply", "a.md");
    await it.agentWrites(project.read("a.md"));
    await it.keyboard.type(" please");
    await it.expectLines("Check totals", "Tell the team today please", next);
    expect(await it.nextEdits()).toEqual([["Tell the team", "Tell the team today please"]]);
  });
}

test("typing goes on in the second half of a sent split", async ({ review, project }) => {
  const it = await typeOn({ review, project }, "Two words", "\n", " today");
  await it.agentWrites(PLAN.replace("words here", "words\n\nhere"));
  await it.keyboard.type(" please");
  await it.expectLines("Two words", "here today please", "Stop the writers");
  expect(await it.nextEdits()).toEqual([["here", "here today please"]]);
});

test("what was typed on outlasts the agent's rewording", async ({ review, project }) => {
  const it = await typeOn({ review, project }, "here", "\nA new thought of mine", " and more");
  await it.agentWrites(PLAN.replace("here\n", "here\n\nA fresh thought of mine\n"));
  await it.expectLines("Two words here", "A fresh thought of mine and more", "Stop the writers");
  expect(await it.nextEdits()).toEqual([
    ["A fresh thought of mine", "A fresh thought of mine and more"],
  ]);
});

for (const [what, made] of [
  ["only the first item", "- Check totals\n"],
  ["only the start", "- Check totals\n- Tell the\n"],
]) {
  test(`Keep mine brings back typing when the agent makes ${what}`, async ({ review, project }) => {
    const sent = "\nCheck totals\nTell the team";
    const it = await typeOn({ review, project }, "Start again", sent, " today");
    await it.agentWrites(PLAN.replace(AGAIN, AGAIN + made));
    await it.keepMine();
    await it.expectLines(
      "Stop the writers",
      "Start again",
      "Check totals",
      "Tell the team today",
      "End",
    );
    expect((await it.nextEdits()).map(([, after]) => after)).toEqual(["Tell the team today"]);
  });
}

test("Keep mine brings back typing in text that the agent ignored", async ({ review, project }) => {
  const it = await typeOn({ review, project }, "here", "\nA new thought of mine", " and more");
  await it.acknowledge();
  await it.keepMine();
  await it.expectLines("Two words here", "A new thought of mine and more", "Stop the writers");
  expect(await it.nextEdits()).toEqual([["", "A new thought of mine and more"]]);
});

for (const more of ["", " more"]) {
  test(`a new item stays after a sent one that gains "${more}"`, async ({ review, project }) => {
    const it = await typeOn({ review, project }, "Start again", "\nThird item", `${more}\nFourth`);
    await it.agentWrites(PLAN.replace(AGAIN, `${AGAIN}- Third item\n`).replaceAll("- ", "1. "));
    await it.keyboard.type(" one");
    await it.expectLines("Start again", `Third item${more}`, "Fourth one", "End");
    await it.nextEdits();
    await project.cli("apply", "a.md");
    expect(project.read("a.md")).toMatch(new RegExp(`Third item${more}\\n\\d\\. Fourth one\\n`));
  });
}
