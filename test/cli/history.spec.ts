import { readdirSync, readFileSync } from "node:fs";
import { join as joinPath } from "node:path";
import { expect, test, TEXT } from "./fixtures";

test("history is bounded, and what is unsent or unacknowledged outlasts it", async ({
  project,
  join,
}) => {
  project.write("a.md", TEXT);
  const person = await join("a.md");
  person.comment("Never acknowledged.");
  const stuck = await person.send("Stuck");
  const ids = [];
  for (let round = 0; round < 23; round++) {
    project.write("a.md", `${TEXT}\nRound ${round}\n`);
    const { revision } = person.view.page;
    await person.until(() => person.view.page.revision !== revision);
    person.comment(`Comment ${round}`);
    ids.push(await person.send(`Note ${round}`));
  }
  person.comment("Never sent.");
  const ack = (id) => project.cli("poll", "a.md", "--ack", id);
  await Promise.all(ids.map(ack));

  await person.until(() => person.client.rounds.at(-1)?.round === 5);
  expect(person.client.rounds.map(({ id }) => id)).toEqual(ids.slice(3).reverse());
  expect(await ack(ids[0])).toMatchObject({
    batch_id: stuck,
    pages: [{ comments: [{ feedback: "Never acknowledged.", anchor_state: "attached" }] }],
  });
  expect(person.view.comments.map(({ feedback }) => feedback)).toEqual([
    "Never acknowledged.",
    "Never sent.",
  ]);
  const [folder] = readdirSync(joinPath(project.home, "reviews"));
  const stored = joinPath(project.home, "reviews", folder);
  expect(readdirSync(joinPath(stored, "snapshots"))).toHaveLength(21);
  expect(readFileSync(joinPath(stored, "review.json"), "utf8")).not.toContain('Comment 2"');
});
