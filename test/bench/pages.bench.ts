import { request } from "node:http";
import { json } from "node:stream/consumers";
import { expect } from "../cli/fixtures";
import { commentAllOver, LARGE, OPENING, SIZES, test } from "./documents";
import {
  installClock,
  showPanel,
  timeKeys,
  timeLoad,
  timeOpen,
  timeUpdate,
  timeWhole,
} from "./inBrowser";
import { medians, reportRatio } from "./measure";

const OPEN_TARGETS = { "205 KB": 1, "2 MB": 0.5 };
const CLI_TARGETS = { "205 KB": 0.8, "2 MB": 0.2 };

test.beforeEach(({ context }) => installClock(context));

/** What the CLI asks of a host, and what the editor's own command does. */
function askToOpen(project, target) {
  const { port, token } = project.browserHost();
  const headers = { Authorization: `Bearer ${token}` };
  return new Promise((resolve) => {
    request({ host: "127.0.0.1", port, headers, method: "POST", path: "/api/open" }, (response) =>
      resolve(json(response).then(({ url }) => url)),
    ).end(JSON.stringify({ target, cwd: project.folder, show: false }));
  });
}

for (const [size, text] of Object.entries(SIZES)) {
  test(`open ${size}`, async ({ bare, project, plainPage }) => {
    const url = plainPage(text);
    await project.cli(project.write("first.md", "The host is running."), "--no-open");
    const fresh = (name) => project.write(`${name}.md`, `${text}\n${name}\n`);
    const { plain, open, byCli, whole } = await medians(15, {
      plain: () => timeLoad(bare, url),
      open: (run) => {
        const file = fresh(`open-${run}`);
        return timeOpen(bare, () => askToOpen(project, file));
      },
      byCli: (run) => {
        const file = fresh(`cli-${run}`);
        return timeOpen(bare, async () => (await project.cli(file, "--no-open")).url);
      },
      whole: (run) => {
        const file = fresh(`whole-${run}`);
        return timeWhole(bare, () => askToOpen(project, file));
      },
    });
    reportRatio(`Open ${size} until it takes a comment`, open, plain, OPEN_TARGETS[size], "P");
    reportRatio("The same, with the start of the CLI", byCli, plain, CLI_TARGETS[size], "P");
    reportRatio("Until its last block has loaded", whole, plain, undefined, "P");
  });

  test(`update ${size}`, async ({ bare, context, project, plainPage, join }) => {
    const url = plainPage(text);
    const person = await join(project.write("spec.md", text));
    await commentAllOver(person, text, 100);
    person.leave();
    const panel = await showPanel(context, (await project.cli("spec.md", "--no-open")).url);
    await expect.poll(() => panel.highlights()).toHaveLength(100);
    const { plain } = await medians(9, { plain: () => timeLoad(bare, url) });
    const { update } = await medians(21, {
      update: (run) => {
        const changed = text.replace(OPENING, `${OPENING}, take-${run},`);
        return timeUpdate(panel, `take-${run},`, 100, () => project.write("spec.md", changed));
      },
    });
    reportRatio(`One paragraph of ${size} changed, 100 comments`, update, plain, 0.25, "P");
  });
}

test("typing", async ({ context, page, project, plainPage }) => {
  await page.goto(plainPage(LARGE, "contenteditable"));
  await page.getByText(OPENING).first().click();
  const plain = await timeKeys(page, page.locator(":root"));
  await page.close();

  project.write("spec.md", LARGE);
  const panel = await showPanel(context, (await project.cli("spec.md", "--no-open")).url);
  await panel.edit();
  await panel.page.locator("dr-block > p").first().click();
  const ours = await timeKeys(panel.window, panel.page.locator(":root"));
  reportRatio("Key to frame at 2 MB", ours, plain, 0.1, "of `contenteditable`");
});
