import { readFileSync } from "node:fs";
import { commonMarkSpec } from "../support/corpus";
import { sliceOf } from "../support/project";
import { expect, test } from "./workbench";

const DOCUMENTS = [
  {
    name: "commonmark.md",
    text: commonMarkSpec,
    quote: "plain text format for writing",
    written: "plain text format for writing",
  },
  {
    name: "README.md",
    text: readFileSync("node_modules/ws/README.md", "utf8"),
    quote: "thoroughly tested WebSocket client",
    written: "thoroughly tested WebSocket client",
  },
  {
    name: "page.html",
    text: "<!doctype html>\n<h1>Menu</h1>\n<p>Fresh <b>fish</b> &amp; chips daily</p>\n",
    quote: "fish & chips",
    written: "fish</b> &amp; chips",
  },
];

for (const { name, text, quote, written } of DOCUMENTS) {
  test(`the whole loop, on ${name}`, async ({ workbench }) => {
    const { project, window } = workbench;
    const panel = await workbench.review(name, text);
    const [source, page] = [
      await workbench.tab(name).boundingBox(),
      await panel.frameElement.boundingBox(),
    ];
    expect(page.x).toBeGreaterThan(source.x + source.width);

    await panel.comment(quote, "Say $(zap) this better.");
    // The panel still has the focus, which once kept new lenses from showing.
    await expect(workbench.lenses).toHaveText(/Say \$.?\(zap\) this better\./);
    await expect.poll(() => workbench.underlined()).toBe(written);
    await expect(workbench.statusItem).toHaveText(/Not listening · 1 unsent$/);

    const terminal = await workbench.runInTerminal(`doc-review poll ${name}`);
    await expect(panel.status).toHaveText("Listening");
    await expect(workbench.statusItem).toHaveText(/Listening · 1 unsent$/);
    await panel.send();
    await expect(terminal).toContainText('"edits":[]}]}');
    const batch = JSON.parse(
      /\{.*\}/.exec((await terminal.textContent()).replaceAll("\u00a0", " "))[0],
    );
    expect(sliceOf(text, batch.pages[0].comments[0].source)).toBe(written);
    await expect(panel.status).toHaveText("Working");

    project.replace(name, written, "words from the agent");
    await terminal.click({ force: true });
    await window.keyboard.type(`${batch.next_step.split("run: ")[1]}\n`);
    await expect(panel.page.getByText("words from the agent")).toBeVisible();
    await expect(panel.status).toHaveText("Listening");
    await expect(workbench.lenses).toHaveCount(0);
    await expect.poll(() => workbench.underlined()).toBe("");

    await panel.button("End review").click();
    await expect(terminal).toContainText('"status":"closed"');
    await expect(workbench.statusItem.filter({ hasText: name })).toBeHidden();
    await workbench.closeTerminals();
  });
}

test("comments and their source lead to each other, also through unsaved typing", async ({
  workbench,
}) => {
  const { window } = workbench;
  const panel = await workbench.review("jump.md", "# Title\n\nFirst.\n\nSome **bold** words.\n");
  await panel.comment("bold words", "Why bold?");
  await panel.setDrawer(true);
  await panel.button("Line 5").click();
  await expect(window.locator(".statusbar")).toContainText("Ln 5, Col 20 (12 selected)");

  await window.keyboard.press("Home");
  await window.keyboard.type("Typed first. ");
  await expect.poll(() => workbench.underlined()).toBe("bold** words");
  await workbench.run("Problems: Focus on Problems View");
  await expect(
    window.locator(".markers-panel .monaco-list-row", { hasText: "Why bold?" }),
  ).toHaveText(/Why bold\?doc-review.*Ln 5, Col 21/);
  await workbench.run("View: Toggle Panel Visibility");
  await workbench.run("File: Revert File");

  await workbench.tab("Review jump.md").click({ button: "middle" });
  await workbench.lenses.click();
  await expect(workbench.panel.composer).toHaveValue("Why bold?");
  await expect(workbench.panel.composer).toBeFocused();
});

/** Copies a text of the page, and pastes it over what a field holds. */
async function copyIntoField(workbench, name, modifier) {
  const html = '<p>copied words</p><input aria-label="Field" value="old" style="margin: 60px">';
  const panel = await workbench.review(name, html);
  const { keyboard } = workbench.window;
  const field = panel.page.getByLabel("Field");
  await workbench.window.evaluate(() => navigator.clipboard.writeText("stale"));
  await panel.select("copied words");
  await keyboard.press(`${modifier}+c`);
  await field.click();
  await keyboard.press(`${modifier}+a`);
  await keyboard.press(`${modifier}+v`);
  await expect(field).toHaveValue("copied words");
}

test("on macOS, copy and paste go round through the editor's clipboard", async ({ workbench }) => {
  await workbench.window.addInitScript(() => {
    if (location.pathname.endsWith("mac.html"))
      Object.defineProperty(navigator, "platform", { value: "MacIntel" });
  });
  await copyIntoField(workbench, "mac.html", "Meta");
});

test("shortcuts, copy and paste work while the page has the focus", async ({ workbench }) => {
  const { window, panel } = workbench;
  await copyIntoField(workbench, "keys.html", "ControlOrMeta");
  for (const shortcut of ["F1", "ControlOrMeta+p"]) {
    await panel.clickText("copied");
    await window.keyboard.press(shortcut);
    await expect(workbench.quickInput).toBeFocused();
    await window.keyboard.press("Escape");
  }
});

// Cursor keeps Ctrl+K for itself.
for (const [first, name] of [
  ["ControlOrMeta+k", "chords.md"],
  ["Control+Alt+r", "cursor.md"],
]) {
  test(`${first} chords open a review, step through its feedback and send it`, async ({
    workbench,
  }) => {
    const { window, project, panel } = workbench;
    const chord = async (key) => {
      await workbench.focusFile(name);
      await window.keyboard.press(first);
      await window.keyboard.press(key);
    };
    project.write(name, "One.\n\nTwo.\n");
    await workbench.openFile(name);
    await chord("b");
    await panel.comment("One", "First.");
    await panel.comment("Two", "Second.");
    await expect(workbench.lenses).toHaveCount(2);
    for (const [key, line] of [
      ["n", 1],
      ["n", 3],
      ["Shift+n", 1],
    ]) {
      await chord(key);
      await expect(window.locator(".statusbar")).toContainText(`Ln ${line}, Col 4 (3 selected)`);
    }
    await chord("a");
    const { pages } = await project.cli("poll", name, "--timeout", "10");
    expect(pages[0].comments).toHaveLength(2);
    await project.cli("poll", name, "--ack", "--timeout", "0");
    await workbench.run("Notifications: Clear All Notifications");
  });
}

test("Markdown takes the editor's theme", async ({ workbench }) => {
  const panel = await workbench.review("theme.md", "Text\n");
  const html = panel.page.locator("html");
  await expect(html).toHaveCSS("background-color", "rgb(31, 31, 31)");
  await workbench.run("Preferences: Toggle between Light/Dark Themes");
  await expect(html).toHaveAttribute("data-theme", "light");
  await expect(html).toHaveCSS("background-color", "rgb(255, 255, 255)");
});
