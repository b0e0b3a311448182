import { readFileSync } from "node:fs";
import { freePort } from "../support/devServer";
import { notebook, sampleCells } from "../support/notebooks";
import { PanelDriver } from "../support/panelDriver";
import { expect, startWorkbench, test } from "./workbench";

test("the editor title opens a review", async ({ workbench }) => {
  workbench.project.write("title.md", "From the title\n");
  await workbench.openFile("title.md");
  await workbench.window.getByRole("button", { name: "Review in Browser Panel" }).click();
  await expect(workbench.panel.page.getByText("From the title")).toBeVisible();
});

test("a notebook is reviewed beside its own editor, which a card leads to", async ({
  workbench,
}) => {
  const { window, project, panel } = workbench;
  project.write("refunds.ipynb", notebook(sampleCells()));
  await workbench.openTab("refunds.ipynb");
  const focusedCell = window.locator(".notebook-editor .monaco-list-row.focused");
  await expect(focusedCell).toBeAttached();
  await window.getByRole("button", { name: "Review in Browser Panel" }).click();
  await panel.comment("plot(orders)", "Add a title.");
  await panel.setDrawer(true);
  await panel.button("Cell 5").click();
  await expect(focusedCell).toContainText("plot(orders)");
  await expect(workbench.tab("refunds.ipynb")).toHaveCount(1);

  await focusedCell.getByText("plot").click();
  await window.keyboard.press("End");
  await window.keyboard.type(";");
  await expect(panel.ui.getByText("cannot see your unsaved changes")).toBeVisible();
  await panel.ui.getByRole("button", { name: /^Save/ }).click();
  await expect(panel.page.getByText("plot(orders);")).toBeAttached();
  await expect(panel.ui.getByText("cannot see your unsaved changes")).toBeHidden();
  await expect.poll(() => panel.highlights()).toEqual(["plot(orders)"]);
});

test("the Explorer menu opens a review", async ({ workbench }) => {
  workbench.project.write("Menu.HTML", "<p>From the menu</p>");
  await workbench.run("Refresh Explorer");
  await workbench.chooseInMenuOf("Menu.HTML", "Review in Browser Panel");
  await expect(workbench.panel.page.getByText("From the menu")).toBeVisible();
  await expect(workbench.tab("Menu.HTML")).toBeVisible();
});

test("the CLI opens a file from outside the workspace in the window", async ({ workbench }) => {
  const { project } = workbench;
  const plan = project.write(
    "../.agent/plans/outside.md",
    "An outside plan for `src/ledger.ts:2-3`\n\n![Icon](icon.png)\n",
  );
  project.write("src/ledger.ts", "one;\ntwo;\nthree;\nfour;\n");
  project.write("../.agent/plans/icon.png", readFileSync("media/icon.png"));
  expect(await project.cli(plan)).toEqual({
    status: "opened",
    host: "editor",
    next_step: expect.any(String),
  });
  const { panel } = workbench;
  await expect(panel.page.getByAltText("Icon")).toHaveJSProperty("naturalWidth", 256);
  await panel.comment("outside plan", "Far away.");
  await expect(workbench.lenses).toContainText("Far away.");
  expect(await project.cli("status", plan)).toMatchObject({
    host: { kind: "editor" },
    unsent: { comments: 1 },
  });

  const reference = panel.page.getByRole("link", { name: "src/ledger.ts" });
  await reference.hover();
  await expect(panel.page.getByRole("tooltip")).toContainText("three;");
  await reference.click();
  await expect(workbench.tab("ledger.ts")).toBeVisible();
  await expect(workbench.window.getByText("Ln 3, Col 7 (11 selected)")).toBeVisible();
});

test("a file that cannot be reviewed gets a message with the cause", async ({ workbench }) => {
  workbench.project.write("notes.bin", "Text\0");
  await workbench.openTab("notes.bin");
  await workbench.run("Doc Review: Review in Browser Panel");
  await expect(workbench.window.locator(".notifications-toasts")).toContainText(
    "holds binary data",
  );
  await workbench.run("Notifications: Clear All Notifications");
});

test("a review begun in a browser tab goes on in the window", async ({ workbench, page }) => {
  const { project } = workbench;
  project.write("moved.md", "Begun elsewhere\n");
  await page.goto((await project.cli("moved.md", "--browser", "--no-open")).url);
  const tab = new PanelDriver(page);
  const poll = project.cli("poll", "moved.md");
  await tab.comment("elsewhere", "From the tab.");
  await expect.poll(async () => (await project.cli("status", "moved.md")).unsent.comments).toBe(1);

  await project.cli("moved.md");
  await expect(tab.ui.getByRole("alert")).toContainText("Open the file again");
  await expect(workbench.panel.status).toHaveText("Listening");
  await workbench.panel.send();
  expect((await poll).pages[0].comments).toMatchObject([{ feedback: "From the tab." }]);
});

test("the panel, its drafts and a waiting poll come back after a window reload", async ({
  workbench,
}) => {
  const panel = await workbench.review("reload.md", "Some words to review.\n");
  const poll = workbench.project.cli("poll", "reload.md");
  await panel.comment("words", "Saved.");
  await panel.setDrawer(true);
  await panel.note.fill("A note");
  await panel.startComment("review");
  await panel.composer.pressSequentially("Half typed");

  await workbench.reload();
  await expect(panel.composer).toHaveValue("Half typed");
  await expect(workbench.lenses).toContainText("Saved.");
  await expect(panel.status).toHaveText("Listening");
  await expect.poll(() => panel.highlights()).toEqual(["words", "review"]);
  await panel.send();
  expect(await poll).toMatchObject({
    overall_note: "A note",
    pages: [{ comments: [{ feedback: "Saved." }, { feedback: "Half typed" }] }],
  });
});

test("what is typed while the host is slow outlasts closing the panel", async ({ workbench }) => {
  const { project, pid } = workbench;
  const panel = await workbench.review("slow.md", "Some words to review.\n");
  await panel.startComment("words");
  process.kill(pid, "SIGSTOP");
  try {
    await panel.composer.pressSequentially("Every letter.");
    await panel.composer.press("ControlOrMeta+Enter");
    await panel.startComment("review");
    await panel.composer.pressSequentially("Half typed");
    await workbench.tab("Review slow.md").click({ button: "middle" });
    await expect(workbench.tab("Review slow.md")).toBeHidden();
  } finally {
    process.kill(pid, "SIGCONT");
  }
  await expect(workbench.lenses).toContainText(["Every letter."]);
  await project.cli("slow.md");
  await expect(panel.composer).toHaveValue("Half typed");
  await expect.poll(() => panel.highlights()).toEqual(["words", "review"]);
});

// One test for the two, since each needs an editor of its own.
test("a page runs no scripts in Restricted Mode, and on the editor's origin cannot reach it", async ({
  browser,
}) => {
  const options = { isolatePorts: false, trusted: false, builtIns: "all" };
  const { workbench, stop } = await startWorkbench(browser, options);
  try {
    const panel = await workbench.review(
      "shared.html",
      `<p>Shared origin</p><img src="none" onerror="document.title = 'Ran'">
      <script>localStorage.setItem('loads', +localStorage.getItem('loads') + 1)</script>`,
    );
    const ran = () =>
      panel.inPage(() => [document.title, localStorage.getItem("loads")]).catch(String);
    await panel.comment("Shared", "Works untrusted.");
    expect(await ran()).toEqual(["", null]);
    expect(await workbench.project.cli(`http://localhost:${await freePort()}/`)).toMatchObject({
      code: "restricted_mode",
    });

    await workbench.trust();
    await expect.poll(ran).toEqual(["Ran", "1"]);

    await expect(panel.inPage(() => top.document.title)).rejects.toThrow(/SecurityError/);
    workbench.project.replace("shared.html", "Shared", "Same");
    await expect(panel.page.getByText("Same origin")).toBeVisible();
    expect(await panel.inPage(() => localStorage.getItem("loads"))).toBe("2");
    await panel.comment("origin", "Still works.");
    await expect(panel.drawerButton).toContainText("2");

    await workbench.run("View: Close All Editors");
    await workbench.project.cli(`http://localhost:${await freePort()}/`);
    await expect(workbench.panel.ui.getByRole("alert")).toContainText("--proxy-domain");
  } finally {
    await stop();
  }
});
