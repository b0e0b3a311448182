import { expect } from "@playwright/test";

/** Uses the panel as a person would, by roles and names, in a browser tab or a webview alike. */
export class PanelDriver {
  private frame;

  /** `ui` is the panel's own frame, and `window` the Playwright page that holds it. */
  constructor(
    readonly window,
    readonly ui = window,
  ) {}

  get frameElement() {
    return this.ui.getByTitle("Reviewed page");
  }

  get page() {
    return this.frameElement.contentFrame();
  }

  get composer() {
    return this.ui.getByRole("textbox", { name: "Comment", exact: true });
  }

  get note() {
    return this.ui.getByRole("textbox", { name: "Overall note" });
  }

  get status() {
    return this.ui.getByRole("status");
  }

  get drawerButton() {
    return this.ui.getByRole("button", { name: /^Comments/ });
  }

  get cards() {
    return this.ui.locator(".card");
  }

  /** The items of earlier rounds that have a verdict. */
  past(verdict) {
    return this.ui.locator(".past", { has: this.ui.getByText(verdict, { exact: true }) });
  }

  get summary() {
    return this.ui.getByRole("region", { name: "Round summary" });
  }

  get approveButton() {
    return this.ui.getByRole("button", { name: /^Approve/ });
  }

  get files() {
    return this.ui.getByRole("tree", { name: "Files" }).getByRole("treeitem");
  }

  get outline() {
    return this.ui.getByRole("navigation", { name: "Outline" });
  }

  get findBox() {
    return this.ui.getByRole("searchbox", { name: "Find" });
  }

  get viewed() {
    return this.ui.getByRole("checkbox", { name: "Viewed" });
  }

  file(name) {
    return this.ui.getByRole("treeitem", { name, exact: true });
  }

  /** Resolves once the page of that file has drawn itself. */
  async chooseFile(name) {
    await this.file(name).click();
    await expect(this.file(name)).toHaveAttribute("aria-selected", "true");
    await expect(this.page.locator("body")).toBeVisible();
  }

  /** The entry of the round summary that has a text. */
  entry(text) {
    return this.summary.getByRole("listitem").filter({ hasText: text });
  }

  async decide(text, name, options?) {
    await this.setDrawer(true);
    await this.entry(text).getByRole("button", { name, exact: true }).click(options);
  }

  button(name) {
    return this.ui.getByRole("button", { name, exact: true });
  }

  /** Resolves once the first page takes comments. */
  loaded() {
    // A waiting `expect` describes the whole window each time it looks, which is slow in an editor.
    const done = this.frameElement.and(this.ui.locator(":not(.loading)"));
    return done.waitFor({ state: "attached", timeout: 30_000 });
  }

  /** Runs a script in the page. It gets the root element, and then the argument. */
  async inPage(script, argument?) {
    // An editor has a frame for each panel. A tab has one, and finding it anew each time is slow.
    if (this.ui !== this.window) return this.page.locator(":root").evaluate(script, argument);
    if (this.frame?.isDetached() !== false)
      this.frame = await (await this.frameElement.elementHandle()).contentFrame();
    const call = `return (${script})(document.documentElement, argument);`;
    return this.frame.evaluate(new Function("argument", call), argument);
  }

  /** Scrolls to the nth visible place that has a text, and gives the points at its two ends. */
  async pointsOf(text, nth = 0) {
    const find = (_root, [wanted, index]) => {
      const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
      const nodes = [];
      while (walker.nextNode()) {
        if (walker.currentNode.parentElement.checkVisibility()) nodes.push(walker.currentNode);
      }
      const all = nodes.map((node) => node.data.replace(/\s/g, " ")).join("");
      let start = -1;
      for (let found = 0; found <= index; found++) {
        if ((start = all.indexOf(wanted, start + 1)) < 0) return null;
      }
      const glyph = (offset) => {
        const node = nodes.find(({ length }) => offset < length || ((offset -= length), false));
        const range = new Range();
        range.setStart(node, offset);
        range.setEnd(node, offset + 1);
        return range;
      };
      const [first, last] = [glyph(start), glyph(start + wanted.length - 1)];
      const { top } = first.getBoundingClientRect();
      if (top < 0 || top > innerHeight - 80) {
        scrollBy({ top: top - innerHeight / 2, behavior: "instant" });
      }
      const [from, to] = [first.getBoundingClientRect(), last.getBoundingClientRect()];
      return [from.left + 1, from.top + from.height / 2, to.right - 1, to.top + to.height / 2];
    };
    // Sections that come into view get their real size, so the text is found until it holds still.
    let points;
    await expect
      .poll(
        async () => {
          const before = points;
          points = await this.inPage(find, [text, nth]).catch(() => null);
          return points !== null && String(points) === String(before);
        },
        { message: `"${text}" is on the page`, intervals: [50] },
      )
      .toBe(true);
    const { x, y } = await this.frameElement.boundingBox();
    return { from: [x + points[0], y + points[1]], to: [x + points[2], y + points[3]] };
  }

  /** Selects by dragging the mouse. */
  async select(text, nth = 0) {
    await this.setDrawer(false);
    const { from, to } = await this.pointsOf(text, nth);
    await this.inPage(() => getSelection().removeAllRanges());
    await this.window.mouse.move(...from);
    await this.window.mouse.down();
    await this.window.mouse.move(...to, { steps: 3 });
    await this.window.mouse.up();
  }

  async clickText(text, nth = 0) {
    const { from } = await this.pointsOf(text, nth);
    await this.window.mouse.click(from[0] + 2, from[1]);
  }

  async startComment(text, nth = 0) {
    await this.select(text, nth);
    await this.button("Add comment").click();
    await expect(this.composer).toBeFocused();
  }

  async comment(text, feedback, nth = 0) {
    await this.startComment(text, nth);
    await this.write(feedback);
  }

  async ask(text, question) {
    await this.startComment(text);
    await this.ui.getByRole("checkbox", { name: "Question" }).check();
    await this.write(question);
  }

  async edit() {
    await this.button("Edit").click();
    const isEditable = () =>
      document.querySelector("main")?.isContentEditable || document.designMode === "on";
    await expect.poll(() => this.inPage(isEditable).catch(() => false)).toBe(true);
  }

  /** Puts the caret just after a text, with a click. */
  async caretAfter(text, nth = 0) {
    await this.setDrawer(false);
    await this.window.mouse.click(...(await this.pointsOf(text, nth)).to);
  }

  async retype(text, typed, nth = 0) {
    await this.select(text, nth);
    await this.window.keyboard.type(typed);
  }

  /** Pastes from the real clipboard. Each value is text, or bytes as an array. */
  async paste(byType) {
    await this.window.evaluate((types) => {
      const blob = (type, value) =>
        new Blob([typeof value === "string" ? value : new Uint8Array(value)], { type });
      const blobs = Object.entries(types).map(([type, value]) => [type, blob(type, value)]);
      return navigator.clipboard.write([new ClipboardItem(Object.fromEntries(blobs))]);
    }, byType);
    await this.window.keyboard.press("ControlOrMeta+v");
  }

  pasteImage(bytes) {
    return this.paste({ "image/png": [...bytes] });
  }

  async commentOnBlock(block, feedback) {
    await this.pointAt(block);
    await this.button("Comment on block").click();
    await this.write(feedback);
  }

  async pointAt(block) {
    await this.setDrawer(false);
    await block.hover();
    // The button follows the pointer after a pause, and its outline says which block it is for.
    await expect
      .poll(async () => {
        const [outline, wanted] = [
          await this.ui.locator(".block-outline").boundingBox(),
          await block.boundingBox(),
        ];
        return (
          outline &&
          ["x", "y", "width", "height"].every((key) => Math.abs(outline[key] - wanted[key]) < 2)
        );
      })
      .toBe(true);
  }

  async write(feedback) {
    await this.composer.fill(feedback);
    await this.composer.press("ControlOrMeta+Enter");
    await expect(this.composer).toBeHidden();
  }

  async setDrawer(open) {
    if ((await this.drawerButton.getAttribute("aria-expanded")) !== String(open))
      await this.drawerButton.click();
  }

  /** Resolves once the panel has been told that the batch is on disk. */
  async send(note?) {
    await this.setDrawer(true);
    if (note) await this.note.fill(note);
    await this.button("Send to agent").click();
    await expect(this.ui.getByText("Sending…")).toBeHidden();
  }

  /** The highlighted texts, in the order of their comments. */
  highlights(only?) {
    return this.inPage(
      (_root, names) =>
        names
          .flatMap((name) => [...(CSS.highlights.get(name) ?? [])])
          .map(({ startContainer, startOffset, endContainer, endOffset }) => {
            const range = new Range();
            range.setStart(startContainer, startOffset);
            range.setEnd(endContainer, endOffset);
            return String(range);
          }),
      only ? [only] : ["doc-review", "doc-review-active"],
    ).catch(() => []);
  }
}
