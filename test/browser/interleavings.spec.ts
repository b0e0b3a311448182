/** A person types while an agent writes the same file. No character of either may be lost or doubled. */
import { Agent } from "../support/interleaving/agent";
import { firstDraft, FORMATS, linesOf, readLines } from "../support/interleaving/page";
import { Typist } from "../support/interleaving/typist";
import { Random } from "../support/rewrites/random";
import { expect, test } from "./fixtures";

const SEED = Number(process.env.SEED ?? 1);
const RUNS = Number(process.env.RUNS ?? 16);
/** On one page, so that the edits of the earlier ones are there too. */
const RUNS_IN_A_ROW = 4;

/** The agent may have written without an edit, which only the person's word puts back. */
async function saveAgain(panel) {
  await panel.setDrawer(true);
  await expect(async () => {
    if ((await panel.button("Save again").count()) > 0)
      await panel.button("Save again").first().click({ timeout: 1000 });
    const landings = await panel.ui.locator(".card .landing:last-of-type").allTextContents();
    expect(landings.filter((landing) => landing !== "Saved in the file.")).toEqual([]);
  }).toPass({ timeout: 20_000, intervals: [200] });
}

for (let seed = SEED; seed < SEED + RUNS / RUNS_IN_A_ROW; seed++) {
  const kind = seed % 4 === 0 ? "md" : "html";
  test(`keys and writes of seed ${seed}, in a.${kind}`, async ({ review, project }) => {
    test.setTimeout(180_000);
    const [name, sections] = [`a.${kind}`, firstDraft()];
    const [forAgent, forPerson] = [new Random(seed), new Random(seed + 1e6)];
    const agent = new Agent(project, name, FORMATS[kind], sections, forAgent);
    const panel = await review(name);
    const typist = new Typist(panel, forPerson);
    const expectLines = async (lines) => {
      const message = JSON.stringify([typist.log, agent.log]);
      await expect.poll(() => panel.inPage(readLines).catch(String), { message }).toEqual(lines);
      await expect(panel.ui.getByText("Conflict"), message).toHaveCount(0);
      if (kind === "md") return;
      await saveAgain(panel);
      const inFile = () => panel.window.locator(":root").evaluate(readLines, project.read(name));
      await expect.poll(inFile, { message }).toEqual(lines);
    };

    await panel.edit();
    for (let run = 0; run < RUNS_IN_A_ROW; run++) {
      const line = forPerson.pick(forPerson.pick(sections).lines);
      const caret = await typist.startIn(line);
      await Promise.all([typist.type(caret, 3), agent.act(3, line).then(() => agent.finish())]);
      await expectLines(linesOf(sections));
    }
    await panel.setDrawer(true);
    await panel.button("Revert all").click();
    await expectLines(linesOf(sections, ({ body }) => [body]));
    if (typist.log.includes("broken off")) console.log(`Seed ${seed} broke off a composition.`);
  });
}
