/** What users stored with a release must open in every later one. Never regenerate a fixture. */
import { createHash } from "node:crypto";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, expectFile, test } from "./fixtures";

const FIXTURE = "test/fixtures/store-1";

function installFixture(project) {
  const here = (name) =>
    readFileSync(join(FIXTURE, name), "utf8").replace(
      /"\/(project|home)\/?([^"]*)"/g,
      (_, top, rest) => JSON.stringify(join(top === "home" ? project.home : project.folder, rest)),
    );
  const id = createHash("sha256").update(project.path("plan.md")).digest("hex").slice(0, 16);
  const folder = join(project.home, "reviews", id);
  cpSync(join(FIXTURE, "project"), project.folder, { recursive: true });
  cpSync(join(FIXTURE, "review"), folder, { recursive: true });
  project.write(join(folder, "review.json"), here("review/review.json"));
  project.write(join(project.home, "targets", `${id}.json`), here("target.json"));
}

test("a review stored in format 1 opens whole", async ({ review, project }) => {
  installFixture(project);
  expect(await project.cli("poll", "plan.md")).toMatchObject({
    overall_note: "Second round",
    pages: [
      {
        comments: [{ feedback: "Which version?", source: { line: 3, text: "ledger** in" } }],
        edits: [{ before: "This is low risk.", after: "This is high risk.", source: { line: 5 } }],
      },
    ],
  });
  const panel = await review("plan.md");
  await expect(panel.composer).toHaveValue("Half typed");
  await expect(panel.page.getByText("This is high risk.")).toBeVisible();
  await panel.setDrawer(true);
  await expect(panel.note).toHaveValue("An unsent note");
  await expect(panel.cards.filter({ hasText: "Too late." })).toBeVisible();
  await panel.button("Revert all").click();
  await expectFile(project, "page.html", "<!doctype html>\n<p>Open on Monday.</p>\n");
});
