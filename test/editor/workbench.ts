import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { PanelDriver } from "../support/panelDriver";
import { Project } from "../support/project";
import { launchEditor } from "./launch";

export { expect };

/** Uses VS Code as a person would. */
export class Workbench {
  /** The process of this window's extension host. */
  pid;

  constructor(
    readonly window,
    readonly project,
    private readonly openWindow,
  ) {}

  /** Another window of the same editor, on a folder, a workspace file or nothing. */
  async newWindow(path?) {
    const earlier = this.hosts();
    const other = new Workbench(await this.openWindow(path), this.project, this.openWindow);
    await other.started(earlier);
    return other;
  }

  /** code-server keeps an extension host for a page that may come back, so that is ended too. */
  async close() {
    await this.window.close();
    try {
      process.kill(this.pid, "SIGKILL");
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  }

  get panel() {
    const ui = this.window
      .locator('iframe.webview[src*="extensionId=doc-review"]:visible')
      .contentFrame()
      .locator("#active-frame")
      .contentFrame();
    return new PanelDriver(this.window, ui);
  }

  get lenses() {
    return this.window.locator(".codelens-decoration a");
  }

  get statusItem() {
    return this.window.locator('.statusbar-item[id$="docReview.status"]');
  }

  get quickInput() {
    return this.window.locator(".quick-input-widget input");
  }

  get choices() {
    return this.window.locator(".quick-input-list .monaco-list-row");
  }

  tab(name) {
    return this.window
      .locator(".tabs-container")
      .getByRole("tab", { name: new RegExp(`^${name}`) });
  }

  sourceEditor(name) {
    return this.window.locator(`.editor-instance .monaco-editor[data-uri$="/${name}"]`);
  }

  /** A row of the Reviews view. */
  row(label) {
    return this.window.locator(".sidebar").getByRole("treeitem").filter({ hasText: label });
  }

  hosts() {
    const folder = join(this.project.home, "hosts");
    return existsSync(folder)
      ? readdirSync(folder).filter((name) => /^editor.*json$/.test(name))
      : [];
  }

  /** Waits for an extension host other than the earlier ones. */
  async started(earlier = []) {
    const fresh = () => this.hosts().find((host) => !earlier.includes(host));
    await expect.poll(fresh, { timeout: 90_000, intervals: [100] }).toBeTruthy();
    this.pid = JSON.parse(this.project.read(join(this.project.home, "hosts", fresh()))).pid;
  }

  async choose(typed, label) {
    await this.window.keyboard.press("F1");
    await this.quickInput.fill(typed);
    await this.pick(label);
  }

  async pick(label) {
    await this.choices.filter({ hasText: label }).first().click();
  }

  run(command) {
    return this.choose(`>${command}`, command);
  }

  /** Uses the context menu of a file in the Explorer. */
  async chooseInMenuOf(file, name) {
    await this.window.getByRole("treeitem", { name: file }).click({ button: "right" });
    // The menu ignores a click in its first moments, but not a key.
    await this.window.getByRole("menuitem", { name }).hover();
    await this.window.keyboard.press("Enter");
  }

  /** Resolves once the file has a tab. Its editor comes later, and keys go nowhere until then. */
  async openTab(name) {
    await this.choose(this.project.path(name), name);
    await this.tab(name).waitFor();
  }

  /** Opens a text file, and resolves once it takes keys. */
  async openFile(name) {
    await this.openTab(name);
    await this.takesKeys(name);
  }

  /** Goes back to a text file that is open, and resolves once it takes keys. */
  async focusFile(name) {
    await this.tab(name).click();
    await this.takesKeys(name);
  }

  private takesKeys(name) {
    return this.sourceEditor(name).and(this.window.locator(".focused")).waitFor();
  }

  /** Writes a file and reviews it from the Command Palette. */
  async review(name, content) {
    this.project.write(name, content);
    await this.openTab(name);
    await this.run("Doc Review: Review in Browser Panel");
    await this.panel.loaded();
    return this.panel;
  }

  notice(text) {
    return this.window.locator(".notification-list-item").filter({ hasText: text });
  }

  /** Comments from the gutter, on the last line of the file that has the focus. */
  async commentAtEnd(text) {
    const { window } = this;
    await expect(
      window.locator(".monaco-editor.focused .comment-range-glyph").first(),
    ).toBeAttached();
    // The command is offered only once the cursor has moved into a line that takes comments.
    for (const key of ["Home", "End"]) await window.keyboard.press(`ControlOrMeta+${key}`);
    await this.run("Comments: Add Comment on Current Selection");
    await expect(window.locator(".review-widget .monaco-editor.focused")).toBeVisible();
    await window.keyboard.insertText(text);
    await window.getByRole("button", { name: "Add to Review" }).click();
    await expect(this.lenses.filter({ hasText: text })).toBeVisible();
  }

  /** The tests share one window, where an earlier review would be the current one. */
  async forgetReviews() {
    const { reviews } = await this.project.cli("list");
    for (const { target } of reviews) await this.project.cli("forget", target, "--force");
    await expect(this.statusItem).toBeHidden();
  }

  /** Leaves Restricted Mode. */
  async trust() {
    await this.run("Workspaces: Manage Workspace Trust");
    const trust = this.window.locator(".monaco-modal-editor-block");
    await trust
      .getByRole("button", { name: /^Trust\b/ })
      .first()
      .click();
    await expect(this.window.locator(".statusbar")).not.toContainText("Restricted Mode");
    await trust.getByRole("button", { name: /^Close/ }).click();
  }

  async reload() {
    const earlier = this.hosts();
    await this.run("Developer: Reload Window");
    await this.started(earlier);
  }

  async runInTerminal(command) {
    await this.run("Terminal: Create New Terminal");
    const terminal = this.window.locator(".terminal-wrapper.active");
    await expect(terminal.locator(".xterm-rows")).toHaveText(/[$#%>]/);
    await terminal.click();
    await this.window.keyboard.type(`${command}\n`);
    return terminal.locator(".xterm-rows");
  }

  /** From the source editor, since a webview takes the focus back late and would close the palette. */
  async closeTerminals() {
    await this.window.locator(".tabs-container .tab").first().click();
    await this.run("Terminal: Kill All Terminals");
    await expect(this.window.locator(".terminal-wrapper")).toHaveCount(0);
  }

  /** The characters that the source editor underlines, read from where its squiggles are drawn. */
  underlined() {
    return this.window.evaluate(() => {
      const squiggles = [...document.querySelectorAll(".squiggly-info")].map((mark) =>
        mark.getBoundingClientRect(),
      );
      const glyphs = [];
      for (const lines of document.querySelectorAll(".editor-instance .view-lines")) {
        for (
          const walker = document.createTreeWalker(lines, NodeFilter.SHOW_TEXT);
          walker.nextNode();
        ) {
          for (const [offset, glyph] of walker.currentNode.data.split("").entries()) {
            const range = new Range();
            range.setStart(walker.currentNode, offset);
            range.setEnd(walker.currentNode, offset + 1);
            const box = range.getBoundingClientRect();
            const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
            const isUnder = (mark) =>
              mark.left < x && x < mark.right && mark.top < y && y < mark.bottom;
            if (squiggles.some(isUnder)) glyphs.push({ glyph, x, y });
          }
        }
      }
      glyphs.sort((a, b) => Math.round((a.y - b.y) / 8) || a.x - b.x);
      // A wrapped line is drawn with an indent that is not in the file.
      return glyphs
        .map(({ glyph }) => glyph)
        .join("")
        .replace(/\s+/g, " ");
    });
  }
}

/** `options` are those of `launchEditor`, and `prepare`, which gets the project first. */
export async function startWorkbench(browser, options?) {
  const project = new Project();
  options?.prepare?.(project);
  const { window, openWindow, close } = await launchEditor(project, browser, options);
  const workbench = new Workbench(window, project, openWindow);
  const stop = async () => {
    await close();
    await project.dispose();
  };
  try {
    await workbench.started();
    // It comes seconds late and moves everything down, which would send a click to another button.
    if (options?.trusted === false)
      await expect(window.locator(".part.banner")).toContainText("Restricted Mode");
  } catch (error) {
    await stop();
    throw error;
  }
  return { workbench, stop };
}

/** An editor takes many seconds to start, so the tests share one. */
export const test = base.extend({
  sharedWorkbench: [
    async ({ browser }, use) => {
      const { workbench, stop } = await startWorkbench(browser);
      await use(workbench);
      await stop();
    },
    { scope: "worker", timeout: 600_000 },
  ],
  workbench: async ({ sharedWorkbench: workbench }, use, info) => {
    await use(workbench);
    if (info.status !== "passed") {
      await workbench.window.screenshot({ path: info.outputPath("editor.png") });
      return;
    }
    await workbench.run("View: Close All Editors");
    await expect(workbench.window.locator(".tabs-container .tab")).toHaveCount(0);
  },
});
