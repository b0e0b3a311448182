import { dirname } from "node:path";
import { expect, test } from "./workbench";

test("a review goes to the window that holds it, and outlasts that window", async ({
  workbench: outer,
}) => {
  const { project } = outer;
  const hostOf = async (file, cwd = project.folder) => {
    await project.cliIn(cwd, file, "--no-open");
    return (await project.cli("status", file)).host.pid;
  };
  const [top, nested, second, loose] = [
    "top.md",
    "packages/inner é/nested.md",
    "../second/second.md",
    "../loose/loose.md",
  ].map((name) => project.write(name, "Some words to review.\n"));
  const folders = [nested, second].map((file) => ({ path: dirname(file) }));
  const roots = await outer.newWindow(
    project.write("../roots.code-workspace", JSON.stringify({ folders })),
  );
  const empty = await outer.newWindow();
  try {
    expect([await hostOf(top), await hostOf(nested), await hostOf(second)]).toEqual([
      outer.pid,
      roots.pid,
      roots.pid,
    ]);
    expect(await hostOf(loose)).toBe(outer.pid);
    expect(await hostOf(loose, dirname(loose))).toBe(empty.pid);

    await project.cliIn(dirname(loose), loose);
    await empty.panel.comment("words", "With no folder open.");
    await empty.panel.send();
    await empty.panel.send("Second");
  } finally {
    await roots.close();
    await empty.close();
  }
  expect(await project.cli("status", loose)).toMatchObject({
    status: "feedback-waiting",
    server_running: false,
  });
  const first = await project.cli("poll", loose);
  expect(first.pages[0].comments).toMatchObject([
    { feedback: "With no folder open.", source: { column: 6, precision: "exact" } },
  ]);
  const next = await project.cli("poll", loose, "--ack", first.batch_id);
  expect(next.overall_note).toBe("Second");
  await project.cli("poll", loose, "--ack", "--timeout", "0");
  expect(await project.cli("status", loose)).toMatchObject({ status: "idle", host: null });
});

test("feedback and a waiting poll follow a rename", async ({ workbench }) => {
  const { project, window } = workbench;
  const panel = await workbench.review("before.md", "Some words to review.\n");
  // A refresh ends a rename that has begun, so it comes well before.
  await workbench.run("Refresh Explorer");
  const poll = project.cli("poll", "before.md");
  await panel.comment("words", "Follow me.");
  await panel.startComment("review");
  await panel.composer.pressSequentially("Half typed");

  await workbench.focusFile("before.md");
  await workbench.chooseInMenuOf("before.md", /^Rename/);
  await window.locator(".explorer-item input").fill("after it.md");
  await window.keyboard.press("Enter");

  await expect(workbench.tab("Review after it.md")).toBeVisible();
  await expect(panel.ui.getByRole("heading", { name: "after it.md" })).toBeVisible();
  await expect.poll(() => panel.highlights()).toContain("words");
  await expect(panel.composer).toHaveValue("Half typed");
  await expect(workbench.lenses).toContainText("Follow me.");
  await expect(panel.status).toHaveText("Listening");
  await panel.send();
  const batch = await poll;
  expect(batch.next_step).toContain("after it.md");
  expect(batch.pages).toMatchObject([
    {
      file: project.path("after it.md"),
      comments: [{ source: { column: 6 } }, { feedback: "Half typed" }],
    },
  ]);
});
