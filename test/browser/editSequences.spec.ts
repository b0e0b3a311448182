/** Random edits with real key presses: the file shows what the screen does, and undo restores it. */
import fc from "fast-check";
import { expect, expectFile, test } from "./fixtures";

const SEED = Number(process.env.SEED ?? 20_261_225);
const RUNS = Number(process.env.RUNS ?? 8);

const DOCUMENTS = {
  "a.html": `<!-- top -->\r
<!DOCTYPE html>\r
<H1 id=title>Caf&eacute; menu</H1>\r
<p class='lead'>Fresh <b>fish &amp; chips</b> with <a href=x>a link</a>\r
   over two lines.<!-- note --> More.</p>\r
<p>Second <i>plain</i> one</p>\r
<ul>\r
  <li>first item\r
  <li>second item<ul><li>inner one</li></ul>\r
  <li>third item\r
</ul>\r
<div>Bare words <p>and a block</p> then more</div>\r
<table><tr><td>cell one<td>cell two<tr><td>cell three<td>cell four</table>\r
<p>Last words</p>\r
`,
  "a.md": `# Menu\n\nFresh **fish &amp; chips** with [a link](x)\nover two lines.\n\nSecond *plain* one
\n- first item\n- second item\n  - inner one\n- third item\n\n> Quoted words\n\n| a one | b two |\n|-|-|\n| c three | d four |\n\nLast words\n`,
};

const KEYS =
  `Enter Enter Backspace Backspace Delete Shift+Enter Tab Shift+Tab Alt+ArrowUp Alt+ArrowDown
  Mod+b Mod+i Mod+e Mod+Shift+Digit8 Mod+Shift+Digit7 Mod+Shift+k Mod+z Home End`
    .replaceAll("Mod", "ControlOrMeta")
    .split(/\s+/);

const step = fc.record({
  at: fc.noBias(fc.nat(999)),
  length: fc.constantFrom(0, 0, 0, 1, 4, 12, 40),
  keys: fc.array(fc.noBias(fc.constantFrom(...KEYS)), { maxLength: 2 }),
  text: fc.noBias(fc.constantFrom("", "", "x", "new words ", " <b>&amp; é")),
});

/** Runs in the page. Each word with the tags around it, and each line, of the page or of a file. */
function outline(_root, html) {
  const root = html ? new DOMParser().parseFromString(html, "text/html").body : document.body;
  let shown = "";
  let last = "";
  const visit = (node, path) => {
    if (node instanceof Text) {
      for (const character of node.data) {
        if (/[ \t\n\u2005]/.test(character)) shown += " ";
        else shown += (path === last ? "" : `{${(last = path)}}`) + character;
      }
    }
    if (!(node instanceof Element)) return;
    const isBlock = !node.matches("a, b, i, em, strong, code");
    if (isBlock) [shown, last] = [`${shown}\n`, ""];
    for (const child of node.childNodes)
      visit(child, node.localName.startsWith("dr-") ? path : `${path} ${node.localName}`);
    if (isBlock) [shown, last] = [`${shown}\n`, ""];
  };
  visit(root, "");
  return shown
    .split("\n")
    .map((line) => line.trim().replace(/ +/g, " "))
    .filter(Boolean);
}

function selectGlyphs(_root, { at, length }) {
  const glyphs = [];
  for (
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    walker.nextNode();
  ) {
    for (const { index } of walker.currentNode.data.matchAll(/\S/g))
      glyphs.push([walker.currentNode, index]);
  }
  const from = at % glyphs.length;
  const [node, offset] = glyphs[Math.min(from + Math.max(length - 1, 0), glyphs.length - 1)];
  focus();
  if (length === 0) getSelection().collapse(node, offset + (at % 2));
  else getSelection().setBaseAndExtent(...glyphs[from], node, offset + 1);
}

/** An undo goes by way of the panel, so the page shows it a moment later, if there was any. */
async function undo(panel) {
  await panel.inPage(() => {
    window.undone = new Promise((done) => {
      new MutationObserver(done).observe(document, { subtree: true, childList: true });
      setTimeout(done, 1500);
    }).then(() => true);
  });
  await panel.window.keyboard.press("ControlOrMeta+z");
  await panel.inPage(() => window.undone);
}

/** Makes every block of a page differ from what we wrote, and not in its words. */
const reformat = (html) =>
  html.replace(/<(p|li|td|h1)(?=[\s>])/gi, "<$1  data-theirs").replaceAll("\r", "");
const withTop = (html) => html.replace("<!DOCTYPE html>", "$&\n<h2>Theirs</h2>");

/** Another program writes the file with the edits, reformatted, and without them. None is lost or doubled. */
async function othersWrite(panel, project, original, screen) {
  const saved = project.read("a.html");
  for (const [number, text] of [saved, reformat(saved), original, saved].entries()) {
    project.write("a.html", withTop(text).replace("Theirs", `Theirs ${number}`));
    const shown = () => panel.inPage(outline).catch(String);
    await expect.poll(shown).toEqual([`{ body h2}Theirs ${number}`, ...screen]);
    await expect(panel.ui.getByText("Conflict")).toHaveCount(0);
    if (text === original) await expect(panel.ui.getByText("Saved in the file")).toHaveCount(0);
    else await expect(panel.ui.getByText("Not saved")).toHaveCount(0);
  }
  project.write("a.html", saved);
  await expect.poll(() => panel.inPage(outline).catch(String)).toEqual(screen);
}

for (const [name, original] of Object.entries(DOCUMENTS)) {
  const sequences = fc.sample(fc.array(step, { minLength: 8, maxLength: 12 }), {
    seed: SEED,
    numRuns: name === "a.md" ? RUNS / 2 : RUNS,
  });
  for (const [run, steps] of sequences.entries()) {
    test(`${name}, sequence ${run} of seed ${SEED}`, async ({ review, project, page }) => {
      // Typing is undone in runs by the clock, which must not depend on this machine's speed.
      await page.clock.setFixedTime(new Date("2026-01-01"));
      const panel = await review(name, original);
      await panel.edit();
      await panel.clickText("Fresh");
      const untouched = await panel.inPage(outline);
      for (const { keys, text, ...selection } of steps) {
        await panel.inPage(selectGlyphs, selection);
        for (const key of keys) {
          // Outside a list, Tab leaves the page.
          const inList = () =>
            getSelection().focusNode?.nodeType === 3 &&
            getSelection().focusNode.parentElement.matches("li, li > :not(p)");
          if (key.endsWith("+z")) await undo(panel);
          else if (!key.endsWith("Tab") || (await panel.inPage(inList)))
            await page.keyboard.press(key);
        }
        await page.keyboard.type(text);
      }

      await panel.setDrawer(true);
      await expect(panel.ui.getByText("Saving…")).toHaveCount(0);
      const screen = await panel.inPage(outline);
      expect(screen).not.toEqual(untouched);
      if (name === "a.html") {
        await expect(panel.ui.getByText("Not saved")).toHaveCount(0);
        expect(await panel.inPage(outline, project.read(name))).toEqual(screen);
        expect(project.read(name)).not.toMatch(/data-dr|doc-review|[\u2005\u00a0]|&nbsp;|[^\r]\n/);
      }

      await panel.inPage(() => {
        window.old = true;
        location.reload();
      });
      const rebuilt = () =>
        panel
          .inPage(() => window.old)
          .then((old) => old ?? panel.inPage(outline))
          .catch(String);
      await expect.poll(rebuilt).toEqual(screen);
      if (name === "a.html") await othersWrite(panel, project, original, screen);

      while (await panel.button("Undo").isEnabled()) await panel.button("Undo").click();
      await expect(panel.cards).toHaveCount(0);
      await expect.poll(() => panel.inPage(outline)).toEqual(untouched);
      await expectFile(project, name, original);
    });
  }
}
