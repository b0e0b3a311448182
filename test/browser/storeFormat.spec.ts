/** What users stored with a release must open in every later one. Never regenerate a fixture. */
import {
  changeJsonFile,
  futureFieldsIn,
  installStore,
  readJsonFile,
  RELEASED_STORE,
  withFutureFields,
} from "../support/storedFixtures";
import { expect, expectFile, sendAndPoll, test } from "./fixtures";

test.use({ hasOwnHost: true });

test("a review stored in format 1 opens whole", async ({ review, project }) => {
  installStore(project, "store-1");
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

test("a person's changes keep the fields of a newer version, also into the batch", async ({
  review,
  project,
}) => {
  const file = installStore(project, RELEASED_STORE).review;
  const { batch_id } = await project.cli("poll", "plan.md");
  await project.cli("poll", "plan.md", "--ack", batch_id, "--timeout", "0");
  changeJsonFile(file, withFutureFields);
  const before = readJsonFile(file);
  const [comment, [edit, savedEdit]] = [before.comments.at(-1), before.edits];

  const panel = await review("plan.md");
  await panel.edit();
  await panel.retype("large", "huge");
  await expect.poll(() => JSON.stringify(readJsonFile(file).edits)).toContain("huge");
  await panel.setDrawer(true);
  await panel.cards
    .filter({ hasText: "Too late." })
    .getByRole("button", { name: "Reword" })
    .click();
  await panel.write("Far too late.");
  await expect.poll(() => readJsonFile(file).comments.at(-1).feedback).toBe("Far too late.");
  // Only the text that was typed over is a new value.
  expect(futureFieldsIn(readJsonFile(file))).toEqual(
    expect.arrayContaining(futureFieldsIn(before).filter((p) => p !== `/edits/${edit.id}/after/1`)),
  );

  await sendAndPoll(panel, project, "plan.md");
  const { comments, edits } = readJsonFile(file).batches.at(-1);
  const { future, subject, origin } = comment;
  expect(comments).toMatchObject([{ feedback: "Far too late.", future, subject, origin }]);
  expect(edits).toMatchObject(
    [edit, savedEdit].map(({ future, from }) => ({ future, subject: before.pins[from].subject })),
  );
});
