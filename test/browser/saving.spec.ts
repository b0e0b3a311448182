/** Editing static HTML, which is saved by the smallest splice. */
import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from "node:fs";
import { sliceOf } from "../support/project";
import { expect, expectFile, sendAndPoll, sentEdits, test } from "./fixtures";

const PAGE = `<!doctype html>
<body>
  <p>One is low risk. It stays.</p>
  <p>Two words</p>
  <p>Three ends</p>
</body>
`;

test.beforeEach(({ context }) => context.grantPermissions(["clipboard-read", "clipboard-write"]));

async function editing(review, content = PAGE) {
  const panel = await review("a.html", content);
  await panel.edit();
  return panel;
}

const AWKWARD = {
  "quoting and entities": `<p class='a' id=b>caf&eacute;&nbsp;&#38; <a href=x title='>'>old</a> &copy 2026</p>`,
  "omitted end tags": "<ul><li>first\n<li>the old one\n<li>last</ul><p>a<p>b",
  "a table without tbody": "<TABLE><TR><TD>a<TD>old\n<TR><TD>b</TABLE>",
  "SVG and noscript":
    '<svg viewBox="0 0 9 9" width=9><path d="M0 0"/></svg><noscript><p>x</noscript><p>an <svg width=9 /> old one',
  "a comment before the doctype":
    "<!-- first -->\n<!DOCTYPE html>\n<HTML><BODY><P>an <!-- here --> old\n   one</BODY></HTML>\n",
  "a bare fragment": "just old text <b>here</b>",
  "a listing": "<pre>\r\nline  one\r\n\told two\r\n</pre>",
  "CRLF and a BOM": "\uFEFF<p>one\r\nold two</p>\r\n<p>three</p>\r\n",
  "UTF-16": Buffer.from("\uFEFF<p>é old 😀</p>", "utf16le"),
  "windows-1252": Buffer.from("<meta charset=windows-1252><p>\x93old\x94 caf\xe9</p>", "latin1"),
};

for (const [name, content] of Object.entries(AWKWARD)) {
  test(`one word changes and no other byte, with ${name}`, async ({ review, project }) => {
    const original = Buffer.from(content);
    const [from, to] = ["old", "NEW"].map((word) =>
      Buffer.from(word, name === "UTF-16" ? "utf16le" : "utf8"),
    );
    const expected = Buffer.from(original);
    to.copy(expected, original.indexOf(from));
    const onDisk = () => readFileSync(project.path("a.html")).toString("latin1");

    const panel = await editing(review, content);
    await panel.retype("old", "NEW");
    await expect.poll(onDisk).toBe(expected.toString("latin1"));
    await panel.setDrawer(true);
    await expect(panel.cards).toContainText("Saved in the file.");
    await panel.button("Revert all").click();
    await expect.poll(onDisk).toBe(original.toString("latin1"));
    await expect(panel.page.locator("body")).toContainText("old");
  });
}

test("a save keeps the mode and a link, reloads nothing, and is in the batch", async ({
  review,
  project,
}) => {
  project.write("real.html", PAGE);
  chmodSync(project.path("real.html"), 0o664);
  const { mode } = statSync(project.path("real.html"));
  symlinkSync(project.path("real.html"), project.path("a.html"));
  const panel = await editing(review);
  await panel.inPage(() => (window.sameDocument = true));
  await panel.retype("low", "high");
  await expectFile(project, "real.html", PAGE.replace("low", "high"));
  await panel.window.keyboard.type(" <b>& é");
  await expectFile(project, "real.html", PAGE.replace("low", "high &lt;b&gt;&amp; é"));
  await panel.comment("high", "On typed text.");
  expect(await panel.inPage(() => window.sameDocument)).toBe(true);
  expect([
    lstatSync(project.path("a.html")).isSymbolicLink(),
    statSync(project.path("real.html")).mode,
  ]).toEqual([true, mode]);

  const [{ edits, comments }] = (await sendAndPoll(panel, project, "a.html")).pages;
  expect(edits).toMatchObject([
    { saved: true, before: "One is low risk.", after: "One is high <b>& é risk." },
  ]);
  expect(sliceOf(project.read("a.html"), edits[0].source)).toBe(
    "One is high &lt;b&gt;&amp; é risk.",
  );
  expect(sliceOf(project.read("a.html"), comments[0].source)).toBe("high");
  project.write("a.html", PAGE);
  expect((await project.cli("poll", "a.html")).pages[0].edits[0].saved).toBe(false);
  await expect(panel.cards.filter({ hasText: "Edited" })).toContainText("Not saved");
});

test("what an encoding cannot hold is written as a reference", async ({ review, project }) => {
  const panel = await editing(review, "<meta charset=windows-1252><p>old</p>");
  await panel.retype("old", "é日");
  await expect
    .poll(() => readFileSync(project.path("a.html"), "latin1"))
    .toContain("<p>é&#26085;</p>");
});

for (const copy of ["the current file", "an older copy"]) {
  test(`both changes show when the agent writes from ${copy}`, async ({
    review,
    project,
    page,
  }) => {
    const panel = await editing(review);
    await panel.retype("low", "high");
    await panel.caretAfter("Two words");
    await page.keyboard.press("ControlOrMeta+Shift+k");
    await panel.caretAfter("ends");
    await page.keyboard.type("\nFour");
    const edited = (html) =>
      html
        .replace("low", "high")
        .replace("\n  <p>Two words</p>", "")
        .replace("ends</p>", "ends</p>\n  <p>Four</p>");
    await expectFile(project, "a.html", edited(PAGE));

    const theirs = (html) => html.replace("Three", "Last").replace("It stays", "It goes");
    project.write("a.html", theirs(copy === "an older copy" ? PAGE : project.read("a.html")));
    await expect(panel.page.locator("p")).toHaveText([
      "One is high risk. It goes.",
      "Last ends",
      "Four",
    ]);
    await page.keyboard.type("th");
    await expect(panel.page.locator("p").last()).toHaveText("Fourth");
    await panel.setDrawer(true);
    // Typing saved the new paragraph again. The other two wait for the person's word.
    for (let left = copy === "an older copy" ? 2 : 0; left > 0; left--) {
      await expect(panel.button("Save again")).toHaveCount(left);
      await panel.button("Save again").first().click();
    }
    await expectFile(project, "a.html", theirs(edited(PAGE)).replace("Four", "Fourth"));
    await panel.button("Revert all").click();
    await expectFile(project, "a.html", theirs(PAGE));
  });
}

test("the agent's rewrite of saved words is a conflict, and is not overwritten", async ({
  review,
  project,
}) => {
  const panel = await editing(review);
  await panel.retype("low", "high");
  await expectFile(project, "a.html", PAGE.replace("low", "high"));
  project.replace("a.html", "high", "medium");
  await panel.setDrawer(true);
  await expect(panel.cards.getByRole("definition")).toContainText(["high risk", "medium risk"]);
  expect(project.read("a.html")).toContain("medium");
  await panel.button("Keep mine").click();
  await expectFile(project, "a.html", PAGE.replace("low", "high"));
});

test("a new paragraph that the agent rewords is not put in twice", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("ends");
  await page.keyboard.type("\nA new paragraph of mine");
  await expect.poll(() => project.read("a.html")).toContain("of mine</p>");
  project.replace("a.html", "of mine", "of ours");
  await panel.setDrawer(true);
  await expect(panel.cards).toContainText("Conflict");
  await expect(panel.page.getByText("A new paragraph")).toHaveText(["A new paragraph of ours"]);
  expect(project.read("a.html").match(/A new/g)).toHaveLength(1);
});

test("static text is saved and a script's goes to the agent, even in one paragraph", async ({
  review,
  project,
  page,
}) => {
  const html = `<p>Total: <span id="n">0 items</span> in stock</p><div id="app"></div>
<script>n.textContent = "42 items"; setTimeout(() => (app.innerHTML = "<h2>Made later</h2>"), 100)</script>`;
  const panel = await editing(review, html);
  await panel.retype("stock", "store");
  await panel.retype("later", "by hand");
  await expectFile(project, "a.html", html.replace("stock", "store"));
  await panel.setDrawer(true);
  await expect(panel.cards).toContainText(["Saved in the file", "a script made"]);
  await page.reload();
  await expect(panel.page.getByRole("heading")).toHaveText("Made by hand");
  expect(await sentEdits(panel, project, "a.html")).toMatchObject([
    { saved: true, after: "Total: 42 items in store" },
    {
      saved: false,
      before: "Made later",
      after: "Made by hand",
      source: null,
      anchor: { selector: "#app > h2" },
    },
  ]);

  await expect(panel.page.getByText("in store")).toBeVisible();
  await panel.edit();
  await panel.retype("items", "things");
  await panel.setDrawer(true);
  await expect(panel.cards.filter({ hasText: "things" })).toContainText("a script made");
  expect(project.read("a.html")).toBe(html.replace("stock", "store"));
});

test("a read-only file is left alone, and the edit goes to the agent", async ({
  review,
  project,
}) => {
  const panel = await editing(review);
  chmodSync(project.path("a.html"), 0o444);
  await panel.retype("low", "high");
  await panel.setDrawer(true);
  await expect(panel.cards).toContainText("read-only");
  expect(await sentEdits(panel, project, "a.html")).toMatchObject([
    { saved: false, source: { line: 3, column: 6 } },
  ]);
  expect(project.read("a.html")).toBe(PAGE);
});

test("an edit that the file would show differently is not saved", async ({ review, project }) => {
  const html = "<p>Open\n<div>Doomed</div>\nloose text";
  const panel = await editing(review, html);
  await panel.pointAt(panel.page.getByText("Doomed"));
  await panel.button("Delete block").click();
  await panel.setDrawer(true);
  await expect(panel.cards).toContainText("would not show what you see");
  expect(project.read("a.html")).toBe(html);
});

test("a page's scripts cannot forge an edit in View", async ({ review, project }) => {
  const panel = await review("a.html", PAGE);
  await panel.inPage(async () => {
    const { port1, port2 } = new MessageChannel();
    const served = await new Promise((done) => {
      const frame = document.body.appendChild(document.createElement("iframe"));
      addEventListener("message", ({ data }) => done(data));
      frame.src = location.href;
    });
    parent.postMessage(served, "*", [port2]);
    const subject = {
      kind: "element",
      section: "",
      anchor: { prefix: "", quote: "x", suffix: "", selector: "p" },
    };
    const put = [
      {
        id: "e_1",
        group: "g_1",
        file: served.file,
        from: "p_1",
        to: null,
        before: [{ text: "x" }],
        after: [],
      },
    ];
    const pins = { p_1: { revision: "", subject, place: null } };
    for (const cause of ["action", "rebase"])
      port1.postMessage({ type: "edited", pins, put, drop: [], cause, list: 0, caret: null });
    port1.postMessage({ type: "notice", notice: "imageType" });
  });
  await expect(panel.ui.getByRole("alert")).toContainText("Only PNG");
  await expect(panel.button("Comments")).toBeVisible();
  expect(await project.cli("status", "a.html")).toMatchObject({ unsent: { edits: 0 } });
});

const KEYS = {
  "splits a paragraph": ["Two", "Enter", "<p>Two</p>\n  <p>words</p>"],
  "breaks a line": ["Two", "Shift+Enter", "<p>Two<br> words</p>"],
  "joins two paragraphs": ["Two words", "Delete", "<p>Two wordsThree ends</p>\n</body>"],
  "types in bold": [
    "words",
    "ControlOrMeta+b x y ControlOrMeta+b z",
    "<p>Two words<strong>xy</strong>z</p>",
  ],
  "types in code": ["words", "Space ControlOrMeta+e x", "<p>Two words <code>x</code></p>"],
  "deletes and retypes a word": [
    "words",
    "Backspace Backspace Backspace Backspace Backspace x",
    "<p>Two x</p>",
  ],
  "makes a list": [
    "words",
    "ControlOrMeta+Shift+Digit8 Enter a",
    "<ul><li>Two words</li>\n  <li>a</li></ul>",
  ],
  "indents an item": [
    "words",
    "ControlOrMeta+Shift+Digit7 Enter a Tab",
    "<ol><li>Two words<ol><li>a</li></ol></li></ol>",
  ],
  "leaves a list": [
    "words",
    "ControlOrMeta+Shift+Digit8 Enter Enter a",
    "<li>Two words</li></ul>\n  <p>a</p>",
  ],
  "moves a block": ["words", "Alt+ArrowDown", "<p>Three ends</p>\n  <p>Two words</p>\n</body>"],
};

test("each key does its work, and undo takes it back", async ({ review, project, page }) => {
  const panel = await editing(review);
  for (const [name, [after, keys, written]] of Object.entries(KEYS)) {
    await test.step(name, async () => {
      await panel.caretAfter(after);
      for (const key of keys.split(" ")) await page.keyboard.press(key);
      await expect.poll(() => project.read("a.html")).toContain(written);
      while (await panel.button("Undo").isEnabled()) await page.keyboard.press("ControlOrMeta+z");
      await expectFile(project, "a.html", PAGE);
    });
  }
});

test("a link is made, changed and removed", async ({ review, project, page }) => {
  const panel = await editing(review);
  const address = panel.ui.getByLabel("Link address");
  await panel.select("words");
  for (const [typed, written] of [
    ["a.html?x=1&y", '<p>Two <a href="a.html?x=1&amp;y">words</a></p>'],
    ["b.html", '<p>Two <a href="b.html">words</a></p>'],
    ["", "<p>Two words</p>"],
  ]) {
    await page.keyboard.press("ControlOrMeta+k");
    await address.fill("javascript:x()");
    await address.press("Enter");
    await address.fill(typed);
    await address.press("Enter");
    await expect.poll(() => project.read("a.html")).toContain(written);
    await panel.caretAfter("wor");
  }
});

test("pasted text loses its styling and keeps its structure", async ({ review, project }) => {
  const panel = await editing(review);
  await panel.caretAfter("Two words");
  await panel.paste({
    "text/plain": "x",
    "text/html": `<b style="font-weight:normal"><p class="x" style="color:red"> and <span style="font-weight:700;font-size:40px">more</span></p>
      <ul><li><a href="https://a.test/" onclick="x()">one</a></li><li><font face="Papyrus">two</font></li></ul><p>End</p></b>`,
  });
  const squeezed = () => project.read("a.html").replace(/\n */g, "");
  await expect
    .poll(squeezed)
    .toContain(
      '<strong>more</strong></p><ul><li><a href="https://a.test/">one</a></li><li>two</li></ul><p>End</p>',
    );
});

test("a block is dragged, and an image is resized and moved", async ({ review, project, page }) => {
  project.write("i.png", readFileSync("media/icon.png"));
  const panel = await editing(
    review,
    PAGE.replace("words</p>", "words <img src=i.png width=80 ALT='x'></p>"),
  );
  const drag = async (name, x, y) => {
    await panel.button(name).hover();
    await page.mouse.down();
    await page.mouse.move(x, y, { steps: 4 });
    await page.mouse.up();
  };
  const image = panel.page.locator("img");
  await panel.pointAt(image);
  const handle = await panel.button("Resize image").boundingBox();
  await drag("Resize image", handle.x + handle.width / 2 + 40, handle.y);
  await expect.poll(() => project.read("a.html")).toContain(`<img src=i.png width="120" ALT='x'>`);

  await drag("Move block", ...(await panel.pointsOf("Three")).to);
  await expect
    .poll(() => project.read("a.html"))
    .toMatch(/<p>Two words<\/p>\s*<p>Three<img [^>]*120[^>]*> ends/);

  await panel.pointAt(panel.page.getByText("Two words"));
  const first = await panel.page.getByText("One is").boundingBox();
  await drag("Move block", first.x + 20, first.y + 2);
  await expect
    .poll(() => project.read("a.html"))
    .toContain("<body>\n  <p>Two words</p>\n  <p>One is");
});

test("a pasted image goes to assets beside the file, and away again with undo", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("Two words");
  await panel.pasteImage(readFileSync("media/icon.png"));
  await expect.poll(() => project.read("a.html")).toContain('words<img src="assets/');
  expect(project.read("a.html")).toContain(`"assets/${readdirSync(project.path("assets"))[0]}"`);
  await page.keyboard.press("ControlOrMeta+z");
  await expectFile(project, "a.html", PAGE);
  await expect.poll(() => existsSync(project.path("assets"))).toBe(false);
  await page.keyboard.press("ControlOrMeta+Shift+z");
  await expect(panel.page.locator("img")).toHaveJSProperty("naturalWidth", 256);
  const [edit] = await sentEdits(panel, project, "a.html");
  expect(edit).toMatchObject({
    saved: true,
    attachments: [project.path(`assets/${readdirSync(project.path("assets"))[0]}`)],
  });
});

test("typing just after Send is a new edit, and is saved", async ({ review, project, page }) => {
  const panel = await editing(review);
  await panel.retype("low", "high");
  await panel.send();
  await page.keyboard.press("Escape");
  await panel.caretAfter("high");
  await page.keyboard.type("er");
  await expectFile(project, "a.html", PAGE.replace("low", "higher"));
  await panel.setDrawer(true);
  await expect(panel.cards).toHaveCount(2);
});

test("cut and paste keep markup and addresses as they are written", async ({
  review,
  project,
  page,
}) => {
  const line = 'See <a href="b.html#x">this</a>, H<sub>2</sub>O <span class="k">too</span>.';
  const panel = await editing(review, `<p>${line}</p>\n<p>Target</p>`);
  await panel.caretAfter("See");
  for (const key of ["Home", "Shift+End", "ControlOrMeta+x"]) await page.keyboard.press(key);
  await panel.caretAfter("Target");
  await page.keyboard.press("ControlOrMeta+v");
  await expectFile(project, "a.html", `\n<p>Target${line}</p>`);
});

test("blocks that are cut and pasted stay what they were", async ({ review, project, page }) => {
  const html =
    "<p>One start</p><table><tbody><tr><td>cell</td></tr></tbody></table><pre>a\nb</pre><p>end two</p>";
  const panel = await editing(review, html);
  await panel.caretAfter("One");
  await page.keyboard.down("Shift");
  await panel.caretAfter("end");
  await page.keyboard.up("Shift");
  await page.keyboard.press("ControlOrMeta+x");
  await expectFile(project, "a.html", "<p>One two</p>");
  await page.keyboard.press("ControlOrMeta+v");
  await expectFile(project, "a.html", html);
});

test("the caret outlasts the agent's write before anything is typed", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("Two");
  project.replace("a.html", "<body>", "<body><p>Top</p>");
  await expect(panel.page.getByText("Top")).toBeVisible();
  await expect.poll(() => panel.inPage(() => document.designMode)).toBe("on");
  await page.keyboard.type("!");
  await expect.poll(() => project.read("a.html")).toContain("<p>Two! words</p>");
});

test("edits stay listed through a formatter and a slow write", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("ends");
  await page.keyboard.type("\nFresh");
  await panel.retype("low", "high");
  await expect.poll(() => project.read("a.html")).toContain("high");
  const format = (html) => html.replace(/<p>(.*)<\/p>/g, "<p>\n    $1\n  </p>");
  const formatted = format(project.read("a.html"));
  project.write("a.html", "");
  await expect(panel.page.locator("p")).toHaveCount(0);
  await panel.setDrawer(true);
  await expect(panel.cards).toContainText(["Conflict", "Conflict"]);
  project.write("a.html", formatted);
  await expect(panel.cards).toContainText(["Saved in the file", "Saved in the file"]);
  await panel.button("Revert all").click();
  await expectFile(project, "a.html", format(PAGE));
});
