import { mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "./fixtures";

const TEXT = "Some words to review.\n";

test.use({ hasOwnHost: true });

test("batches come in order, until each is acknowledged by its id", async ({ review, project }) => {
  const panel = await review("a.md", TEXT);
  await panel.send("First");
  await panel.send("Second");
  await expect(panel.ui.getByText("2 batches are saved and waiting")).toBeVisible();
  const first = await project.cli("poll", "a.md");
  expect(await project.cli("poll", "a.md")).toEqual(first);
  const second = await project.cli("poll", "a.md", "--ack", first.batch_id);
  expect([first.overall_note, second.overall_note]).toEqual(["First", "Second"]);
  expect(await project.cli("poll", "a.md", "--ack", first.batch_id)).toEqual(second);
  expect(await project.cli("poll", "--ack", "a.md", "--timeout", "0")).toEqual({
    status: "timeout",
    next_step: "No feedback yet. To keep waiting, run: doc-review poll a.md --timeout 0",
  });
});

test("a bare --ack does not clear a batch that no poll wrote out", async ({ review, project }) => {
  const panel = await review("a.md", TEXT);
  const { child, done } = project.start("poll", "a.md", "--ack");
  await expect(panel.status).toHaveText("Listening");
  child.stdout.destroy();
  await panel.send("Lost on the way");
  expect((await done).code).toBe(1);
  await expect(panel.status).toHaveText("Not listening");
  expect(await project.cli("poll", "a.md", "--ack")).toMatchObject({
    overall_note: "Lost on the way",
  });
});

test("status and the panel tell the same truth at each step", async ({
  review,
  project,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const panel = await review("a.md", TEXT);
  await panel.comment("words", "Which?");
  await expect
    .poll(() => project.cli("status", "a.md"))
    .toEqual({
      status: "idle",
      feedback_waiting: false,
      agent_listening: false,
      server_running: true,
      agent: "not-listening",
      unsent: { comments: 1, edits: 0 },
      host: { kind: "browser", pid: project.browserHost().pid },
      edits_not_applied: [],
      approval: null,
    });
  await panel.setDrawer(true);
  await panel.button("Copy prompt").click();
  expect(await panel.window.evaluate(() => navigator.clipboard.readText())).toMatch(
    /doc-review poll .*a\.md"? --timeout 100/,
  );

  const { child } = project.start("poll", "a.md");
  await expect(panel.status).toHaveText("Listening");
  await expect(panel.button("Copy prompt")).toBeHidden();
  expect(await project.cli("status", "a.md")).toMatchObject({
    agent: "listening",
    agent_listening: true,
  });
  child.kill("SIGKILL");
  await expect(panel.status).toHaveText("Not listening");

  await panel.send();
  expect(await project.cli("status", "a.md")).toMatchObject({
    status: "feedback-waiting",
    agent: "not-listening",
  });
  await project.cli("poll", "a.md");
  await expect(panel.status).toHaveText("Working");
  await expect(panel.ui.getByText("for <1 min", { exact: true })).toBeVisible();
  await project.cli("stop");
  expect(await project.cli("status", "a.md")).toMatchObject({
    agent: "working",
    server_running: false,
    host: null,
  });
});

test("End review releases the poll and keeps unsent work", async ({ review, project }) => {
  const panel = await review("a.md", TEXT);
  await panel.comment("words", "Unsent.");
  const poll = project.cli("poll", "a.md");
  await expect(panel.status).toHaveText("Listening");
  await panel.setDrawer(true);
  await panel.note.fill("Unsent note");
  await panel.button("End review").click();
  await panel.button("End review anyway").click();
  expect(await poll).toMatchObject({ status: "closed" });
  expect(await project.cli("poll", "a.md")).toMatchObject({ status: "closed" });
  await expect(panel.ui.getByRole("alert")).toContainText("ended");

  await review("a.md");
  await expect(panel.cards).toContainText("Unsent.");
  await expect(panel.note).toHaveValue("Unsent note");
  expect(await project.cli("poll", "a.md", "--timeout", "0")).toMatchObject({ status: "timeout" });
});

test("a killed host is started again by the poll, and nothing typed is lost", async ({
  review,
  project,
}) => {
  const panel = await review("a.md", TEXT);
  await panel.comment("words", "Saved.");
  await panel.startComment("review");
  await panel.composer.pressSequentially("Half");
  const before = project.browserHost();
  process.kill(before.pid, "SIGKILL");
  await expect(panel.ui.getByRole("alert")).toContainText("Reconnecting");
  await panel.composer.pressSequentially(" typed while it was down");

  const poll = project.cli("poll", "a.md");
  await expect(panel.status).toHaveText("Listening");
  expect(project.browserHost()).toMatchObject({ port: before.port, token: before.token });
  process.kill(project.browserHost().pid, "SIGKILL");
  await panel.window.waitForEvent("websocket");
  await expect(panel.status).toHaveText("Listening");
  await panel.window.reload();
  await expect(panel.composer).toHaveValue("Half typed while it was down");
  await expect.poll(() => panel.highlights()).toEqual(["words", "review"]);
  await panel.send();
  expect((await poll).pages[0].comments).toMatchObject([
    { feedback: "Saved." },
    { feedback: "Half typed while it was down", source: { column: 15, precision: "exact" } },
  ]);
});

test("a store that cannot be written shows why, and keeps the draft", async ({
  review,
  project,
}) => {
  const panel = await review("a.md", TEXT);
  const [id] = readdirSync(join(project.home, "reviews"));
  // A file where the folder belongs stops the write for root too, which a mode would not.
  const blocker = join(project.home, "reviews", id, "snapshots");
  writeFileSync(blocker, "");
  await panel.comment("words", "Must not be lost.");
  await expect(panel.ui.getByRole("alert")).toContainText("Could not save");
  await panel.send();
  expect(await project.cli("status", "a.md")).toMatchObject({ status: "idle" });
  rmSync(blocker);
  await expect(panel.ui.getByRole("alert")).toBeHidden();
  await panel.send();
  expect((await project.cli("poll", "a.md")).pages[0].comments).toMatchObject([
    { feedback: "Must not be lost." },
  ]);
});

test("stop releases a poll, and status starts nothing", async ({ review, project }) => {
  const panel = await review("a.md", TEXT);
  const poll = project.cli("poll", "a.md");
  await expect(panel.status).toHaveText("Listening");
  expect(await project.cli("stop")).toEqual({ status: "stopped" });
  expect(await poll).toMatchObject({ status: "closed" });
  await expect(panel.status).toHaveText("Not listening");
  await project.cli("status", "a.md");
  expect(await project.cli("status", "a.md")).toMatchObject({ server_running: false });
});

test("a long batch names a full copy ahead of its pages", async ({ review, project }) => {
  const panel = await review("a.md", TEXT);
  await panel.send("long ".repeat(4000));
  const { batch_file: file, ...batch } = await project.cli("poll", "a.md");
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(batch);
  expect((await project.start("poll", "a.md").done).stdout.slice(0, 500)).toContain("batch_file");
});

test("one file is one review, by any path, and racing callers share a host", async ({
  project,
}) => {
  project.write("docs/a.md", TEXT);
  symlinkSync(project.path("docs"), project.path("link"), "junction");
  const paths = ["docs/a.md", project.path("docs/a.md"), "link/a.md"];
  const opened = await Promise.all(paths.map((path) => project.cli(path, "--no-open")));
  expect(opened[0]).toMatchObject({
    status: "opened",
    host: "browser",
    next_step: expect.stringContaining("poll docs/a.md"),
  });
  expect(new Set(opened.map(({ url }) => url)).size).toBe(1);
});

test("what cannot be done gets a message with the cause", async ({ project }) => {
  project.write("a.md", TEXT);
  project.write("icon.png", readFileSync("media/icon.png"));
  project.write("image.md", readFileSync("media/icon.png"));
  project.write("huge.md", Buffer.alloc(21 * 2 ** 20, "a"));
  mkdirSync(project.path("folder"));
  for (const [args, code, cause] of [
    [["missing.md"], "not_found", "missing.md does not exist"],
    [["folder", "--no-open"], "nothing_to_review", "has no files"],
    [["image.md", "--no-open"], "binary_file", "binary data"],
    [["icon.png", "--no-open"], "unsupported_type", "binary data"],
    [["huge.md"], "too_large", "20 MB"],
    [["poll", "a.md"], "no_review", "doc-review a.md"],
    [["status", "typo.md"], "not_found", "typo.md"],
    [["poll", "a.md", "--timeout", "soon"], "usage", "seconds"],
    [["a.md", "--fast"], "usage", "--fast"],
    [[], "usage", "Name a file"],
  ]) {
    expect(await project.cli(...args)).toEqual({
      status: "error",
      code,
      message: expect.stringContaining(cause),
    });
  }
  await project.cli("a.md", "--no-open");
  expect(await project.cli("poll", "a.md", "--ack", "b_typo")).toMatchObject({
    code: "unknown_batch",
  });
});
