import { expect, test } from "./support/fixtures";
import * as plans from "./support/plans";

const { PLAN, REVISED, EDITED, NOTE } = plans;

test("Gemini CLI goes from plan mode through feedback to approval", async ({
  project,
  agent,
  tabOf,
}) => {
  await project.cli("setup", "--agent", "gemini");
  const gemini = agent("gemini");
  const { model } = gemini;
  await gemini.run(["--approval-mode", "plan", "-i", "Plan it"], { terminal: true });
  const file = `${/\/var\/tmp[\w/.-]+\/plans/.exec(JSON.stringify(model.request))[0]}/plan.md`;
  const present = async (content) => {
    await model.call("write_file", { file_path: file, content });
    model.start("exit_plan_mode", { plan_filename: "plan.md" });
  };

  await present(PLAN);
  const panel = await tabOf(gemini);
  await plans.askForChange(panel);
  plans.expectFeedback(await model.told());

  await present(REVISED);
  await plans.expectSecondRound(panel);
  await plans.approveWithEditAndNote(panel);
  await gemini.shows("Ready to start implementation?");
  // The choices come once it has read the plan, and a key before that is dropped.
  await gemini.shows("Yes, automatically accept edits");
  gemini.type("\r");
  expect(await model.told()).toContain(NOTE);
  expect(project.read(file)).toBe(EDITED);
  expect(JSON.stringify(model.request.tools)).toContain("doc-review_poll");

  await project.cli(file, "--no-open");
  await panel.send("Keep the old cache for a week.");
  model.endTurn("Done.");
  expect(await model.told()).toContain("Keep the old cache for a week.");
});
