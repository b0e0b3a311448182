import { expect } from "@playwright/test";

export const PLAN = "# Plan\n\nWe ship the ledger soon.\n\nAsk Bob about QX.\n";

/** A cold reader's reply, with an issue for each quote. */
export const reading = (...quotes) =>
  [
    `Score: ${quotes.length > 0 ? 4 : 9}/10\nPassed: ${quotes.length > 0 ? "no" : "yes"}\n\nIssues:`,
    ...quotes.map(
      (quote, index) =>
        `${index + 1}. What is ${quote}?\n   Location: "${quote}"\n   Fix: Explain it.\n   Fixable now: yes`,
    ),
  ].join("\n");

/** Uses Ask Fresh Reviewers in a panel. */
export class AskingDriver {
  constructor(readonly panel) {}

  get opener() {
    return this.panel.button("Ask fresh reviewers…");
  }

  get form() {
    return this.panel.ui.getByRole("group", { name: "Ask fresh reviewers" });
  }

  get kind() {
    return this.form.getByRole("combobox", { name: "Review" });
  }

  get files() {
    return this.form.getByRole("group", { name: "Files to send" });
  }

  get start() {
    return this.panel.button("Ask Claude Code");
  }

  get reviews() {
    return this.panel.ui.locator(".ledger");
  }

  get verdicts() {
    return this.reviews.locator(".row .tag");
  }

  get marked() {
    return expect.poll(async () => (await this.panel.highlights("doc-review-finding")).sort());
  }

  async open() {
    await this.panel.setDrawer(true);
    await this.opener.click();
  }

  async ask(kind?) {
    await this.open();
    if (kind) await this.kind.selectOption(kind);
    await this.start.click();
    await expect(this.form).toBeHidden();
  }

  async askAndWait(kind?) {
    await this.ask(kind);
    await expect(this.opener).toBeVisible({ timeout: 30_000 });
  }

  onFinding(text, name) {
    return this.panel.ui
      .getByRole("listitem")
      .filter({ hasText: text })
      .getByRole("button", { name, exact: true });
  }
}
