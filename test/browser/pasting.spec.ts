/** What a paste leaves on a Markdown page and in a saved HTML file. */
import { readFileSync } from "node:fs";
import { expect, sentEdits, test } from "./fixtures";
import { expectBlocks, FORMATS, openForEditing } from "./structure";

test.beforeEach(({ context }) => context.grantPermissions(["clipboard-read", "clipboard-write"]));

const ICON = readFileSync("media/icon.png");
const TWO = { md: "First words.\n\nLast.\n", html: "<p>First words.</p>\n<p>Last.</p>\n" };
const NESTED = "<ul><li>one<ol><li>inner</li></ol></li><li>two</li></ul>";

const wordItem = (level, marker, text) =>
  `<p class=MsoListParagraph style='text-indent:-.25in;mso-list:l0 level${level} lfo1'><![if !supportLists]><span
  style='font-family:Symbol'><span style='mso-list:Ignore'>${marker}<span>&nbsp;&nbsp; </span></span></span><![endif]>${text}<o:p></o:p></p>\n`;
const docsItem = (level, text) =>
  `<li aria-level="${level}"><p role="presentation"><span style="font-weight:400;white-space:pre-wrap">${text}</span></p></li>`;
const docs = (html) => `<b style="font-weight:normal" id="docs-internal-guid-1">${html}</b><br>`;
const VS_CODE =
  `<div style="font-family: 'Droid Sans Mono', monospace;white-space: pre;">` +
  `<div><span style="color:blue">if</span> (a &lt; b)</div><br><div>&nbsp; go();</div></div>`;

/** What is pasted, and the blocks that it must become: in both formats, or in each. */
const CLIPPINGS = {
  "a nested list": [NESTED, NESTED],
  "Word's list": [
    wordItem(1, "·", "one") + wordItem(2, "a.", "inner") + wordItem(1, "·", "two"),
    NESTED,
  ],
  "Google Docs' list": [
    docs(`<ul>${docsItem(1, "one")}<ol>${docsItem(2, "inner")}</ol>${docsItem(1, "two")}</ul>`),
    NESTED,
  ],
  "a lone heading": [
    '<h2 style="color:red">Title<a href="#t"><svg aria-hidden="true"></svg></a></h2>',
    "<h2>Title</h2>",
  ],
  "a quote": [
    "<blockquote>Said <b>very </b><b>well </b>once</blockquote>",
    "<blockquote><p>Said <strong>very well</strong> once</p></blockquote>",
  ],
  "a page's code": [
    '<pre class="language-js"><span>a</span>\n\n  b\n</pre>',
    {
      md: '<pre><code data-language="js">a\n\n  b\n</code></pre>',
      html: '<pre><code class="language-js">a\n\n  b</code></pre>',
    },
  ],
  "VS Code's code": [
    VS_CODE,
    {
      md: "<pre><code>if (a &lt; b)\n\n  go();\n</code></pre>",
      html: "<pre><code>if (a &lt; b)\n\n  go();</code></pre>",
    },
  ],
  "a table with a merged and an empty cell": [
    docs("<table><tr><td colspan=2><p>A</p></td></tr><tr><td></td><td><p>b</p></td></tr></table>"),
    {
      md: "<table><thead><tr><th>A</th><th></th></tr></thead><tbody><tr><td></td><td>b</td></tr></tbody></table>",
      html: '<table><tbody><tr><td colspan="2">A</td></tr><tr><td></td><td>b</td></tr></tbody></table>',
    },
  ],
};

/** Unlike the clipboard of a page, a drop carries Word's comments and VS Code's own type as given. */
async function drop(panel, text, types) {
  const [x, y] = (await panel.pointsOf(text)).to;
  const items = Object.entries(types).map(([mimeType, data]) => ({ mimeType, data }));
  const session = await panel.window.context().newCDPSession(panel.window);
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", {
      type,
      x,
      y,
      data: { items, dragOperationsMask: 1 },
    });
}

for (const format of FORMATS) {
  test.describe(format, () => {
    for (const [name, [html, blocks]] of Object.entries(CLIPPINGS)) {
      test(`${name} keeps its structure, apart from the paragraph`, async ({ review, project }) => {
        const panel = await openForEditing(review, format, TWO);
        await panel.caretAfter("words.");
        await panel.paste({ "text/plain": "x", "text/html": html });
        const expected = `<p>First words.</p>${blocks[format] ?? blocks}<p>Last.</p>`;
        await expectBlocks(panel, project, format, expected);
        await expect(panel.ui.getByText("could not be pasted")).toBeHidden();
        expect(await sentEdits(panel, project, `a.${format}`)).toMatchObject([
          { kind: "inserted", saved: format === "html" },
        ]);
      });
    }

    test("blocks split a line or replace an empty one, and typing goes on after them", async ({
      review,
      project,
      page,
    }) => {
      const panel = await openForEditing(review, format, TWO);
      await panel.caretAfter("First");
      await panel.paste({ "text/html": "<p>ly</p><ul><li>item</li></ul><p>More&nbsp;</p>" });
      await panel.caretAfter("Last.");
      await page.keyboard.press("Enter");
      await panel.paste({ "text/html": "<h2>Head</h2>" });
      await page.keyboard.type("ing");
      await panel.caretAfter("Mo");
      await panel.paste({ "text/html": "<h3>o</h3>" });
      await expectBlocks(
        panel,
        project,
        format,
        "<p>Firstly</p><ul><li>item</li></ul><p>Moore words.</p><p>Last.</p><h2>Heading</h2>",
      );
    });

    test("a list that is pasted in a list adds items, and undo takes them back", async ({
      review,
      project,
      page,
    }) => {
      const list = "<ul><li>top</li><li>end</li></ul>";
      const panel = await openForEditing(review, format, { md: "- top\n- end\n", html: list });
      await panel.caretAfter("top");
      await panel.paste({ "text/html": NESTED });
      await expectBlocks(
        panel,
        project,
        format,
        "<ul><li>top</li><li>one<ol><li>inner</li></ol></li><li>two</li><li>end</li></ul>",
      );
      await page.keyboard.press("ControlOrMeta+z");
      await expectBlocks(panel, project, format, list);
    });

    test("text keeps its pictures, and says when one is left out", async ({ review, project }) => {
      const panel = await openForEditing(review, format, TWO);
      await panel.caretAfter("words.");
      await panel.paste({
        "text/plain": "See and and",
        "text/html":
          `<p> See <img alt="Icon" src="data:image/png;base64,${ICON.toString("base64")}"> and ` +
          '<img alt="Web" src="https://a.test/b.png"> and <img src="file:///clip_image001.png"></p>',
      });
      await expect(panel.ui.getByText("could not be pasted")).toBeVisible();
      await expect(panel.page.getByAltText("Icon")).toHaveJSProperty("naturalWidth", 256);
      await expect(panel.page.locator("img")).toHaveCount(2);
      const [edit] = await sentEdits(panel, project, `a.${format}`);
      expect(edit.after_html).toMatch(/See <img [^>]*Icon[^>]*> and <img [^>]*a\.test\/b\.png/);
      if (format === "md") expect(readFileSync(edit.attachments[0])).toEqual(ICON);
      else
        expect(readFileSync(project.path(/assets\/[^"]+/.exec(project.read("a.html"))[0]))).toEqual(
          ICON,
        );
    });
  });
}

test("VS Code's text is code only if it is lines of a programming language", async ({
  review,
  project,
}) => {
  const panel = await openForEditing(review, "md", TWO);
  const copied = (mode, text) => ({
    "text/plain": text,
    "text/html": VS_CODE,
    "vscode-editor-data": JSON.stringify({ version: 1, mode }),
  });
  await drop(panel, "words.", copied("c", "if (a < b)\n\n  go();"));
  await expect(panel.page.locator("code")).toHaveAttribute("data-language", "c");
  await drop(panel, "Last.", copied("markdown", " One.\nTwo."));
  await expect(panel.page.locator("p")).toHaveText(["First words.", "Last. One.", "Two."]);
  expect(await sentEdits(panel, project, "a.md")).toHaveLength(3);
});

test("a Markdown cell takes lines, and says that the list is gone", async ({ review }) => {
  const panel = await openForEditing(review, "md", { md: "| Head |\n| - |\n| cell |\n" });
  await panel.caretAfter("cell");
  await panel.paste({ "text/html": NESTED });
  await expect(panel.ui.getByText("Only lines of text fit here")).toBeVisible();
  expect(await panel.page.locator("td").innerHTML()).toBe("cellone<br>inner<br>two");
});
