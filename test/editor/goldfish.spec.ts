import { Agent, finding, goldfishRound } from "../support/protocol";
import { expect, test } from "./workbench";

test("a goldfish review, from its first round through a person's decision to convergence", async ({
  workbench,
}) => {
  const { project, window } = workbench;
  const panel = await workbench.review(
    "SPEC.md",
    "# Spec\n\nThe ledger is **very** fast.\n\n## Risks\n\nNone.\n",
  );
  const agent = new Agent(project, "goldfish", ["spec"]);
  await agent.run("start", "--preset", "spec");
  await agent.run("round", "--isolation", "partial");
  const findings = [
    finding("P0", "<b>How</b> fast? $(zap) [Go](command:undo)", 'SPEC.md "very fast"'),
    finding("P2", "No risks.", "Risks"),
  ];
  await agent.run(
    "submit",
    "--reviewer",
    "rubric",
    ...agent.reply({ status: "complete", findings }),
  );
  await agent.run(
    "submit",
    "--reviewer",
    "readiness",
    ...agent.reply({ status: "complete", findings: [] }),
  );
  await agent.run("not-run", "--reviewer", "comprehension", "--why", "It timed out");

  await expect(workbench.lenses).toHaveText([
    /P0 rubric: <b>How<\/b> fast\? \$/,
    /P2 rubric: No risks/,
  ]);
  await expect(window.locator(".squiggly-error")).toHaveCount(1);
  await expect.poll(() => workbench.underlined()).toBe("Risks");
  await expect.poll(() => panel.highlights("doc-review-finding")).toEqual(["very fast", "Risks"]);
  await window.locator(".squiggly-error").hover({ force: true });
  await expect(window.locator(".monaco-hover:visible")).toContainText(findings[0].issue);

  await agent.run("answer", "rubric-1-2", "--as", "decline", "--why", "There are none");
  await agent.run("answer", "rubric-1-1", "--as", "escalate", "--why", "Nobody gave a number");
  const wait = agent.attempt("status", "--wait", "120");
  await expect(panel.ui.locator(".list li").first()).toContainText("<b>How</b> fast?");
  await expect(panel.ui.locator(".ledger")).toContainText(
    /needs-human.*Round 1 · isolation partial, as the agent claims.*comprehension: did not run/,
  );
  await workbench.run("Doc Review: Focus on Reviews View");
  await expect(workbench.row("comprehension")).toContainText("did not run");
  await panel.button("Fix it").click();
  expect(await wait).toMatchObject({ exit: 2, findings: [{ state: "fix-proposed" }] });

  await panel.button("Make it my comment").click();
  await expect(panel.composer).toHaveValue(/How.*fast/);
  await panel.write("Under 50 ms.");
  await panel.send();
  expect((await project.cli("poll", "SPEC.md")).pages[0].comments).toMatchObject([
    { feedback: "Under 50 ms.", source: { line: 3, column: 17 } },
  ]);
  await project.cli("poll", "SPEC.md", "--ack", "--timeout", "0");
  project.replace("SPEC.md", "is **very** fast", "answers in 50 ms");
  await agent.run("applied", "rubric-1-1");
  await goldfishRound(agent);
  await goldfishRound(agent);
  await expect(panel.ui.locator(".ledger")).toContainText("converged");
  await expect(workbench.lenses).toHaveCount(0);

  project.replace("SPEC.md", "None", "Some");
  await expect(panel.ui.locator(".ledger .tag").first()).toHaveText("stale");
  await expect(workbench.row("goldfish: spec")).toContainText("stale");
  await agent.run("archive");
  await expect(workbench.row("goldfish: spec")).toBeHidden();
  await workbench.run("View: Show Explorer");
});

test("a typed decision survives the agent's step, and can be undone", async ({ workbench }) => {
  const { project, window } = workbench;
  project.write("SPEC.md", "# Spec\n\nThe ledger is fast.\n");
  const agent = new Agent(project, "goldfish", ["retry"]);
  const state = async () => (await agent.attempt("status")).state;
  await agent.run("start", "--preset", "spec");
  await workbench.run("Doc Review: Focus on Reviews View");
  await workbench.row(/rework/i).click();
  await workbench.pick(/rework/i);
  await workbench.quickInput.fill("Start from the budget.");
  await agent.run("round", "--isolation", "partial");
  await window.keyboard.press("Enter");
  await window.getByRole("button", { name: "Try Again" }).click();
  await expect.poll(state).toBe("rework");
  expect((await agent.attempt("status")).reason).toContain("Start from the budget.");

  const review = workbench.row("goldfish: retry");
  await expect(review).toContainText("rework");
  if ((await review.getAttribute("aria-expanded")) === "false") await review.click();
  await workbench.row("Undo").click();
  await expect.poll(state).toBe("in-progress");
  await agent.run("archive");
  await workbench.run("View: Show Explorer");
});
