import { readFileSync, statSync } from "node:fs";
import { expect } from "../cli/fixtures";
import { startWorkbench } from "../editor/workbench";
import { commentAllOver, LARGE, OPENING, SMALL, test } from "./documents";
import { installClock, showPanel, timeUpdate } from "./inBrowser";
import { hostMegabytes, median, medians, report } from "./measure";

test.beforeEach(({ context }) => installClock(context));

/** A review in a host of its own, with a way to time a change of its file. */
async function reviewOf({ context, project, join }, text, comments) {
  await project.cli("stop");
  const file = project.write(`${text.length}-${comments}.md`, text);
  const person = await join(file);
  await commentAllOver(person, text, comments);
  person.leave();
  const panel = await showPanel(context, (await project.cli(file, "--no-open")).url);
  await expect.poll(() => panel.highlights()).toHaveLength(comments);
  const update = (run) => {
    const changed = text.replace(OPENING, `${OPENING}, take-${run},`);
    return timeUpdate(panel, `take-${run},`, comments, () => project.write(file, changed));
  };
  return { panel, update };
}

test("memory", async ({ context, project, join }) => {
  const { panel, update } = await reviewOf({ context, project, join }, LARGE, 100);
  const sizes = [];
  for (let run = 0; run < 200; run++) {
    await update(run);
    if (run % 10 === 9) {
      await panel.window.reload();
      await expect.poll(() => panel.highlights()).toHaveLength(100);
    }
    sizes.push(hostMegabytes(project));
  }
  const [early, late] = [median(sizes.slice(50, 100)), median(sizes.slice(150))];
  report("Host memory at 2 MB, most in 200 reloads", Math.max(...sizes), 250, "MB");
  const detail = `${late.toFixed(0)} of ${early.toFixed(0)} MB`;
  report("The last 50 reloads, against the second 50", late / early, 1.1, "times", detail);
});

test("growth", async ({ context, project, join }) => {
  const cost = async (text, comments) => {
    const { panel, update } = await reviewOf({ context, project, join }, text, comments);
    const { time } = await medians(15, { time: update });
    await panel.window.close();
    return { time, memory: hostMegabytes(project) };
  };
  const base = await cost(SMALL, 100);
  const larger = {
    "Ten times the document": await cost(LARGE, 100),
    "Ten times the comments (1,000)": await cost(SMALL, 1000),
  };
  for (const [name, { time, memory }] of Object.entries(larger)) {
    report(
      `${name}: time of a change`,
      time / base.time,
      10,
      "times",
      `${time} of ${base.time} ms`,
    );
    const detail = `${memory.toFixed(0)} of ${base.memory.toFixed(0)} MB`;
    report(`${name}: host memory`, memory / base.memory, 10, "times", detail);
  }
});

async function activationMs(browser, options) {
  const { workbench, stop } = await startWorkbench(browser, options);
  try {
    const { activation } = await medians(5, {
      async activation(run) {
        const { pid } = workbench;
        if (run > 0) await workbench.reload();
        if (run > 0) expect(workbench.pid).not.toBe(pid);
        await workbench.run("Developer: Show Running Extensions");
        const row = workbench.window.locator(".runtime-extensions-editor .extension", {
          hasText: "Doc Review",
        });
        await expect(row).toContainText(/Activation: \d+ms/);
        const [, took] = /Activation: (\d+)ms/.exec(await row.textContent());
        await workbench.run("View: Close All Editors");
        return Number(took);
      },
    });
    return activation;
  } finally {
    await stop();
  }
}

// The editor's figure for one extension includes its wait while others load on the same thread.
test("activation", async ({ browser }) => {
  report(
    "Activation, alone in its extension host",
    await activationMs(browser, { builtIns: "none" }),
    50,
    "ms",
  );
  report(
    "The same, among the built-in extensions",
    await activationMs(browser, { builtIns: "all" }),
    undefined,
    "ms",
  );
});

test("package", () => {
  const { name, version } = JSON.parse(readFileSync("package.json", "utf8"));
  report("VSIX", statSync(`${name}-${version}.vsix`).size / 2 ** 20, 4, "MB");
});
