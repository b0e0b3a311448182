/** Real dev servers: the loop, hot reloads, and where each text is written. */
import { readFileSync } from "node:fs";
import { startApp } from "../support/devServer";
import { PanelDriver } from "../support/panelDriver";
import { sliceOf } from "../support/project";
import { expect, test } from "./fixtures";

const inFile = (file, ...texts) => texts.map((text) => [text, file]);
const COMMON = [
  "Corner shop",
  "every single day",
  "fresh tea & coffee",
  "Nothing chosen yet",
  "Assam leaves",
  "Add one",
];
const REACT = {
  name: "react",
  page: "src/App.tsx",
  precision: "exact",
  texts: [
    ...inFile("src/App.tsx", ...COMMON, "Black coffee", "Orders so far", "Show terms"),
    ["Opening hours vary", "src/App.tsx", 0, 18],
    ["Opening hours vary", "src/App.tsx", 1, 23],
    ["In stock today", "src/Card.tsx"],
    ...inFile("src/en.json", "Shipping is free over €50", "Returns within a month"),
  ],
};
const single = (name, page, precision) => ({
  name,
  page,
  precision,
  texts: inFile(page, ...COMMON, "Ceylon leaves", "Made with care"),
});

const APPS = {
  "Vite and React 19": REACT,
  "Vite and React 18": { ...REACT, env: { REACT: "18" } },
  Vue: single("vue", "src/App.vue", "likely"),
  Svelte: single("svelte", "src/App.svelte", "exact"),
  "Next.js": {
    name: "next",
    page: "app/wiki/page.jsx",
    precision: "exact",
    texts: [
      ...inFile("app/wiki/page.jsx", ...COMMON.slice(0, 3)),
      ...inFile("app/wiki/Basket.jsx", ...COMMON.slice(3), "Ceylon leaves"),
    ],
    linked: inFile(
      "app/wiki/ledger/page.mdx",
      "The ledger",
      "written once, and it is",
      "never changed",
      "Daily totals",
      "Monthly close run",
    ),
  },
};

test.describe.configure({ timeout: 180_000 });

for (const [title, app] of Object.entries(APPS)) {
  const { name, env, page: source, precision, texts, linked = [] } = app;
  test(title, async ({ page }) => {
    const complaints = [];
    const sockets = [];
    page.on("pageerror", (error) => complaints.push(error.message));
    page.on(
      "console",
      (message) => /hydrat/i.test(message.text()) && complaints.push(message.text()),
    );
    let toldHost = "";
    page.on("websocket", (socket) => {
      sockets.push(new URL(socket.url()).port);
      socket.on("framesent", ({ payload }) => (toldHost += payload));
    });
    const { project, url, stop } = await startApp(name, env);
    try {
      await page.goto((await project.cli(url, "--no-open")).url);
      const panel = new PanelDriver(page);
      await expect(panel.page.getByRole("heading", { name: "Corner shop" })).toBeVisible({
        timeout: 60_000,
      });
      // Next.js sends its heading before React runs, and until then only a search can find its text.
      const isHydrated = (heading) => Object.keys(heading).some((key) => /^__reactFiber/.test(key));
      if (name === "next") {
        const heading = panel.page.getByRole("heading", { name: "Corner shop" });
        await expect.poll(() => heading.evaluate(isHydrated), { timeout: 60_000 }).toBe(true);
      }
      const nextBatch = async (...ack) => {
        await panel.send();
        return project.cli("poll", url, ...ack);
      };
      if (name === "react") {
        await expect(panel.page.getByAltText("Logo")).toHaveJSProperty("naturalWidth", 40);
        await expect(panel.page.locator("output")).toHaveText("7");
      }

      for (const [text, , nth] of texts) {
        const button = panel.page.getByRole("button", { name: text });
        await ((await button.count())
          ? panel.commentOnBlock(button, "Where?")
          : panel.comment(text, "Where?", nth));
      }
      if (linked.length > 0) await panel.page.getByRole("link", { name: "Ledger notes" }).click();
      for (const [text] of linked) await panel.comment(text, "Where?");
      const located = await nextBatch();
      expect(located.pages.map((each) => [each.kind, each.url])).toEqual([
        ["url", url],
        ...(linked.length > 0 ? [["url", `${url}/ledger`]] : []),
      ]);
      const comments = located.pages.flatMap((each) => each.comments);
      const misses = [...texts, ...linked].flatMap(([text, file, , line], index) => {
        const { source: found } = comments[index];
        const firstWord = text.split(" ")[0];
        const isRight =
          found?.file === project.path(file) &&
          found.precision !== "block" &&
          found.line === (line ?? found.line) &&
          sliceOf(readFileSync(found.file, "utf8"), found)
            .replace(/^<button.*?}>/, "")
            .startsWith(firstWord);
        return isRight ? [] : [{ text, found }];
      });
      expect(misses).toEqual([]);
      expect(comments[0].source.precision).toBe(precision);
      await panel.inPage(() => (window.beforeAck = true));
      await project.cli("poll", url, "--ack", "--timeout", "0");
      if (linked.length > 0) {
        await expect(panel.cards).toHaveCount(0);
        // An acknowledgement loads the page again, which would cancel a Back that is under way.
        const isLoadedAgain = () => !window.beforeAck && document.readyState === "complete";
        await expect
          .poll(() => panel.inPage(isLoadedAgain).catch(String), { timeout: 60_000 })
          .toBe(true);
        await panel.button("Back").click();
      }
      await expect(panel.page.getByRole("heading", { name: "Corner shop" })).toBeVisible();

      // Every kind of edit, then a render that inserts before and removes the edited nodes.
      const original = project.read(source);
      await panel.comment("Corner", "Rename it.");
      await panel.edit();
      await panel.retype("single", "working");
      await panel.retype("Nothing", "No tea");
      await panel.caretAfter("Assam leaves");
      await page.keyboard.type("\nOolong");
      await panel.caretAfter("Assam");
      await page.keyboard.press("ControlOrMeta+Shift+k");
      await panel.button("View").click();
      await panel.page.getByRole("button", { name: "Add one" }).click();
      const shown = panel.page.locator("main");
      await expect(shown).toContainText(
        /every working day\.\s*(Opening hours vary)?\s*Your basket\s*Oolong/,
        { useInnerText: true },
      );
      expect(project.read(source)).toBe(original);

      await panel.inPage(() => (window.sameDocument = true));
      project.replace(source, "Corner shop", "Corner store");
      await expect(panel.page.getByRole("heading", { name: "Corner store" })).toBeVisible();
      await expect(shown).toContainText("every working day", { useInnerText: true });
      await expect.poll(() => panel.highlights()).toEqual(["Corner"]);
      expect(await panel.inPage(() => window.sameDocument)).toBe(true);

      // A change in the last 300 ms before a Send counts as one after it.
      await expect.poll(() => toldHost).toMatch(/"pageText".*Corner store/);
      const batch = await nextBatch();
      const { edits } = batch.pages[0];
      expect(edits.map(({ kind, after, saved }) => [kind, after, saved])).toEqual([
        ["edited", "We sell fresh tea & coffee, every working day.", false],
        ["edited", "No tea chosen yet", false],
        ["inserted", "Oolong", false],
        ["deleted", "", false],
      ]);
      expect(sliceOf(project.read(source), edits[0].source)).toMatch(/^We sell [^]* day\.$/);
      const { applied } = await project.cli("apply", url);
      if (precision === "exact") expect(applied).toContain(edits[0].id);
      else project.replace(source, "single", "working");
      await project.cli("poll", url, "--ack", batch.batch_id, "--timeout", "0");
      await expect
        .poll(() => panel.inPage(() => window.sameDocument).catch(String))
        .toBeUndefined();
      await expect(shown).toContainText("every working day");

      await expect(panel.past("Applied verbatim").first()).toContainText("working");
      await expect(panel.past("Not applied").filter({ hasText: "Oolong" })).toBeVisible();
      await panel.button("Changes").click();
      await expect(panel.page.locator("del").first()).toHaveText("single");
      project.replace(source, "working", "other");
      await expect.poll(() => panel.highlights("doc-review-added")).toContain("other");
      await panel.button("Changes").click();
      await expect(shown).toContainText("coffee, every other day.");

      if (name === "react") {
        await panel.setDrawer(false);
        await panel.page.getByText("Show terms").click();
        await panel.startComment("include tax");
        await page.keyboard.type("Typed over a modal.");
        await expect(panel.composer).toHaveValue("Typed over a modal.");
      }
      // A tool whose socket fails through the proxy would connect straight to its own port.
      expect(sockets).not.toContain(new URL(url).port);
      expect(complaints).toEqual([]);
    } finally {
      await stop();
    }
  });
}

test("an app's changing state neither misplaces, hides nor holds back feedback", async ({
  page,
}) => {
  const { project, url, stop } = await startApp("react");
  const app = `import { useState } from "react";
export default function App() {
  const [n, setN] = useState(0);
  const status = "Dra" + "ft";
  const step = () => { setN(n + 1); history.replaceState(null, "", "?n=" + n); };
  return <main>
    <p>{status} copies are marked Draft until sent</p>
    <p>Door is {n ? "shut" : "open"}</p>
    <p hidden={n > 0}>Fleeting words</p>
    <p>Go on <button onClick={step}>Step</button></p>
  </main>;
}`;
  try {
    project.write("src/App.tsx", app);
    await page.goto((await project.cli(url, "--no-open")).url);
    const panel = new PanelDriver(page);
    await panel.comment("Draft", "Computed.");
    await panel.comment("Draft", "Literal.", 1);
    await panel.edit();
    await panel.retype("open", "ajar");
    await panel.retype("Fleeting", "Brief");
    await panel.retype("Go", "Carry");
    await panel.button("View").click();
    await panel.page.getByRole("button").click();
    await expect(panel.page.locator("p:visible")).toHaveText([
      /^Draft/,
      "Door is shut",
      "Carry on Step",
    ]);
    await expect.poll(() => panel.highlights()).toEqual(["Draft", "Draft"]);
    await expect(panel.button("Back")).toBeHidden();
    await panel.send();
    const [{ comments, edits }] = (await project.cli("poll", url)).pages;
    expect(comments.map(({ source }) => source?.precision === "exact")).toEqual([false, true]);
    expect(edits.map(({ after }) => after)).toEqual([
      "Door is ajar",
      "Brief words",
      "Carry on Step",
    ]);
  } finally {
    await stop();
  }
});
