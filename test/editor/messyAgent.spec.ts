import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { format } from "prettier";
import { sliceOf } from "../support/project";
import { expect, test } from "./workbench";

/** Writes a file in three pieces, as a shell loop or a slow tool would. */
async function writeSlowly(path, text) {
  const file = openSync(path, "w");
  for (const third of [0, 1, 2]) {
    writeSync(file, text.slice((text.length * third) / 3, (text.length * (third + 1)) / 3));
    await sleep(300);
  }
  closeSync(file);
}

const sectionOf = (text, title) => new RegExp(`^## ${title}\\n[^]*?(?=^## )`, "m").exec(text)[0];

test("three rounds on a real README stay true while the agent moves, renumbers and reformats", async ({
  workbench,
}, info) => {
  const { project, window } = workbench;
  const name = "moved.md";
  const steps = "1. Stop the server.\n2. Delete the cache.\n3. Start it again.\n\n";
  const readme = readFileSync("node_modules/ws/README.md", "utf8");
  const panel = await workbench.review(name, readme.replace("## Table of", `${steps}$&`));
  const rewrite = (change) => writeSlowly(project.path(name), change(project.read(name)));
  const waiting = async () => (await project.cli("poll", name, "--timeout", "10")).pages[0];
  const finish = async () => {
    const { batch_id } = await project.cli("poll", name);
    return project.cli("poll", name, "--ack", batch_id, "--timeout", "0");
  };
  const places = async () =>
    (await waiting()).comments.map(({ anchor_state, source }) => [
      anchor_state,
      source && sliceOf(project.read(name), source).replace(/\s+/g, " "),
    ]);
  const look = (step) => window.screenshot({ path: info.outputPath(`${step}.png`) });

  await test.step("a step is added, a section moved, a link changed and all of it rewrapped", async () => {
    await panel.commentOnBlock(panel.page.getByText("Delete the cache."), "Which cache?");
    await panel.comment("HyBi drafts 07-12", "Put this after Installing.");
    await panel.edit();
    await panel.caretAfter("server implementation.");
    await window.keyboard.type("\nIt has no dependencies.");
    await panel.send();
    await waiting();
    await project.cli("apply", name);
    const wrapped = await format(project.read(name), {
      parser: "markdown",
      printWidth: 50,
      proseWrap: "always",
      embeddedLanguageFormatting: "off",
    });
    const moved = sectionOf(wrapped, "Protocol support");
    await rewrite(() =>
      wrapped
        .replace(moved, "")
        .replace("## API docs", `${moved}$&`)
        .replace("2. Delete the cache.\n3.", "2. Copy the cache.\n3. Delete the cache.\n4.")
        .replace("heineiuo/isomorphic-ws", "someone/isomorphic-ws"),
    );
    await expect(panel.page.getByText("Copy the cache.")).toBeVisible();
    await expect(panel.page.getByText("It has no dependencies.")).toHaveCount(1);
    expect(await places()).toEqual([
      ["attached", "3. Delete the cache."],
      ["attached", "HyBi drafts 07-12"],
    ]);
    expect(await finish()).not.toHaveProperty("warning");
    await expect(panel.past("Unchanged")).toContainText("Which cache?");
    await expect(panel.past("Moved")).toContainText("Put this after Installing.");
    await expect(panel.past("Applied verbatim")).toContainText("no dependencies");
    await look("round-1-drawer");
    await panel.setDrawer(false);
    await panel.button("Changes").click();
    await expect(panel.ui.getByText("4 changes since round 1")).toBeVisible();
    expect(await panel.highlights("doc-review-added")).toEqual([
      "It has no dependencies.",
      "Copy the cache.",
    ]);
    await expect(panel.page.locator("ins")).toHaveText([
      "https://github.com/someone/isomorphic-ws",
    ]);
    await look("round-1-changes");
    await panel.button("Previous change").click();
    await expect(panel.page.getByText("Moved from above")).toBeInViewport();
    await look("round-1-move");
  });

  await test.step("the ignored comment goes again, and its step is deleted with a section", async () => {
    await panel.setDrawer(true);
    await panel.past("Unchanged").getByRole("button", { name: "Send again" }).click();
    await waiting();
    await rewrite((text) =>
      text
        .replace("3. Delete the cache.\n4.", "3.")
        .replace(sectionOf(text, "Table of Contents"), ""),
    );
    expect(await places()).toEqual([["detached", null]]);
    await expect(panel.cards).toContainText("Detached");
    await finish();
    await expect(panel.past("Text removed").first()).toContainText("Which cache?");
    await panel.setDrawer(false);
    await expect(panel.ui.getByText(/5 changes since round 1/)).toBeVisible();
    await panel.ui.getByRole("combobox", { name: "Compare with" }).selectOption("vs. round 2");
    await expect(panel.ui.getByText("2 changes since round 2")).toBeVisible();
    await panel.button("Next change").click();
    await expect(panel.page.getByText(/^Removed \d+ lines: Table of Contents/)).toBeVisible();
    await look("round-2-changes");
    await panel.button("Changes").click();
  });

  await test.step("the person types while the agent deletes their earlier edit, as asked", async () => {
    await panel.comment("no dependencies", "Delete this paragraph after all.");
    await panel.send();
    await waiting();
    await panel.edit();
    await panel.retype("blazing", "very ");
    await rewrite((text) => text.replace("It has no dependencies.\n\n", ""));
    await expect(panel.page.getByText("It has no dependencies.")).toHaveCount(0);
    await window.keyboard.type("very");
    await expect(panel.page.getByText("very very fast")).toBeVisible();
    expect(await finish()).not.toHaveProperty("warning");
    await panel.setDrawer(true);
    await expect(panel.past("Text removed").first()).toContainText("Delete this paragraph");
    await expect(panel.ui.getByText("Changed after your comment")).toHaveCount(1);
    await look("round-3-drawer");
    await panel.button("Revert all").click();
    await workbench.run("Doc Review: End Review");
  });
});

test("keys that are pressed while an HTML page loads again all arrive, and a stale write is not undone", async ({
  workbench,
}, info) => {
  const { project, window } = workbench;
  const page = "<!doctype html>\n<body>\n<p>Version 0</p>\n<p>Typed:</p>\n</body>\n";
  const panel = await workbench.review("reloading.html", page);
  await panel.edit();
  await panel.caretAfter("Typed:");
  let typed = "Typed:";
  for (let version = 1; version <= 5; version++) {
    project.write("reloading.html", page.replace("Version 0", `Version ${version}`));
    // The page starts to load again 700 ms after the last key.
    await sleep(660 + version * 30);
    await window.keyboard.type(` word${version} `, { delay: 30 });
    typed += ` word${version}`;
  }
  const last = page.replace("Version 0", "The last version");
  project.write("reloading.html", last);
  await expect(panel.page.locator("p")).toHaveText(["The last version", typed]);
  await panel.setDrawer(true);
  await expect(panel.cards).toContainText(/Not saved:|Saved in/);
  await expect.poll(() => project.read("reloading.html")).toContain("The last version");
  project.write("reloading.html", last);
  await expect(panel.button("Save again")).toBeVisible();
  await window.screenshot({ path: info.outputPath("not-saved.png") });
  expect(project.read("reloading.html")).toBe(last);
  await panel.button("Save again").click();
  await expect.poll(() => project.read("reloading.html")).toBe(last.replace("Typed:", typed));
  await panel.button("Revert all").click();
  await workbench.run("Doc Review: End Review");
});
