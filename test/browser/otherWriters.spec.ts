/** Someone else writes the file while it is being edited. */
import { execFileSync } from "node:child_process";
import { closeSync, linkSync, openSync, readFileSync, rmSync, statSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { format } from "prettier";
import { PanelDriver } from "../support/panelDriver";
import { sliceOf } from "../support/project";
import { expect, expectFile, sendAndPoll, sentEdits, test } from "./fixtures";

const PAGE = `<!doctype html>
<body>
  <h2>Risks</h2>
  <p>One is low risk. It stays.</p>
  <p>Two words here</p>
  <h2>Steps</h2>
  <ul>
    <li>Stop the writers</li>
    <li>Copy the ledger over</li>
    <li>Start again</li>
  </ul>
  <p>Three ends</p>
</body>
`;
const PLAN =
  "One is low risk.\n\nTwo words here\n\n- Stop the writers\n- Start again\n\nThree ends\n";
/** Longer than any save would wait after another program's write. */
const NO_SAVE_MS = 1600;

test.beforeEach(({ context }) => context.grantPermissions(["clipboard-read", "clipboard-write"]));

async function editing(review, name = "a.html") {
  const panel = await review(name, name.endsWith(".md") ? PLAN : PAGE);
  await panel.edit();
  return panel;
}

const saved = (project, text) => expect.poll(() => project.read("a.html")).toContain(text);
const count = (project, text) => project.read("a.html").split(text).length - 1;

async function revertAll(panel) {
  await panel.setDrawer(true);
  await panel.button("Revert all").click();
}

for (const when of ["before", "during"]) {
  test(`a slow write keeps all its lines, with an edit made ${when} it`, async ({
    review,
    project,
  }) => {
    const panel = await editing(review);
    if (when === "before") await panel.retype("low", "high");
    if (when === "before") await saved(project, "high");
    const theirs = PAGE.replace("Three", "Last");
    const file = openSync(project.path("a.html"), "w");
    for (const [index, line] of theirs.split(/(?<=\n)/).entries()) {
      writeSync(file, line);
      if (when === "during" && index === 5) await panel.retype("low", "high");
      // One pause is longer than a save would wait for a file that looked whole.
      await sleep(index === 6 ? NO_SAVE_MS : 100);
    }
    closeSync(file);
    await expect(panel.page.locator("p")).toContainText(["high risk", "Two", "Last ends"]);
    await panel.setDrawer(true);
    if (when === "before") {
      await expect(panel.cards).toContainText("Not saved");
      await sleep(NO_SAVE_MS);
      expect(project.read("a.html")).toBe(theirs);
      await panel.button("Save again").click();
    }
    await expectFile(project, "a.html", theirs.replace("low", "high"));
    await expect(panel.cards).toContainText("Saved in the file.");
  });
}

test("another branch stays clean, and the edit goes as not saved", async ({ review, project }) => {
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.test", ...args], {
      cwd: project.folder,
      encoding: "utf8",
    });
  const panel = await editing(review);
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "First");
  git("branch", "other");
  await panel.retype("low", "high");
  await saved(project, "high");
  git("commit", "-qam", "Second");
  git("checkout", "-q", "other");
  await expect(panel.ui.getByRole("alert")).toContainText("written without an edit of yours");
  await panel.setDrawer(true);
  git("checkout", "-q", "main");
  await expect(panel.cards).toContainText("Saved in the file.");
  git("checkout", "-q", "other");
  await expect(panel.cards).toContainText("Not saved");
  await project.cli("stop");
  await project.cli("a.html", "--no-open");
  await sleep(NO_SAVE_MS);
  await expect(panel.page.getByText("high risk")).toBeVisible();
  expect(await sentEdits(panel, project, "a.html")).toMatchObject([
    { saved: false, after: "One is high risk.", source: { line: 4, precision: "exact" } },
  ]);
  expect(git("status", "--porcelain")).toBe("");
});

test("typing elsewhere does not bring back an edit that a write removed", async ({
  review,
  project,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("ends");
  await panel.window.keyboard.type("\nFour");
  await saved(project, "Four");
  project.write("a.html", PAGE);
  await panel.retype("low", "high");
  await expectFile(project, "a.html", PAGE.replace("low", "high"));
  await expect(panel.page.getByText("Four")).toBeVisible();
});

for (const name of ["a.md", "a.html"]) {
  test(`spaces, an empty line and a selection outlast a write to ${name}`, async ({
    review,
    project,
    page,
  }) => {
    const panel = await editing(review, name);
    let last = "Three";
    const agentWrites = async () => {
      project.replace(name, last, (last += "e"));
      await expect(panel.page.getByText(last)).toBeVisible();
    };
    await panel.retype("low", "big ");
    await agentWrites();
    await page.keyboard.type("red");
    await panel.retype("writers", "big ");
    await agentWrites();
    await page.keyboard.type("red");
    await panel.caretAfter("words here");
    await page.keyboard.type(" ");
    await agentWrites();
    await page.keyboard.type("too\n");
    await agentWrites();
    await page.keyboard.type("New");
    await panel.select("ends");
    await agentWrites();
    await page.keyboard.type("stops");
    await expect(panel.page.locator("p")).toContainText([
      "One is big red risk.",
      "Two words here too",
      "New",
      `${last} stops`,
    ]);
    await expect(panel.page.locator("li").first()).toHaveText("Stop the big red");
  });
}

/** What the agent does with a file that has the person's new paragraph, and with one that has half of it. */
const COPIES = {
  "has half of it": (_whole, half) => half,
  "has the start of it": (whole) => whole.replace("paragraph of mine", "para"),
  "moves its section": (whole) =>
    whole.replace(/( {2}<h2>Risks[^]*)( {2}<h2>Steps[^]*)(?=<\/body>)/, "$2$1"),
  "moves it alone": (whole) => whole.replace(/(\n *<p>A new.*)([^]*)(\n<\/body>)/, "$2$1$3"),
  "deletes its neighbour": (whole) => whole.replace("  <p>Two words here</p>\n", ""),
};

for (const [name, change] of Object.entries(COPIES)) {
  test(`a new paragraph is there once when the agent's copy ${name}`, async ({
    review,
    project,
    page,
  }) => {
    const panel = await editing(review);
    await panel.caretAfter("words here");
    await page.keyboard.type("\nA nwe");
    await saved(project, "A nwe");
    const half = project.read("a.html");
    for (const key of ["Backspace", "Backspace"]) await page.keyboard.press(key);
    await page.keyboard.type("ew paragraph of mine");
    await saved(project, "of mine");
    const theirs = change(project.read("a.html"), half).replace("Three", "Last");
    project.write("a.html", theirs);
    await expect(panel.page.getByText("Last ends")).toBeVisible();
    await expect(panel.page.getByText("A n")).toHaveText(["A new paragraph of mine"]);
    await page.keyboard.type("!");
    const typed = theirs.replace(/<p>A n.*/, "<p>A new paragraph of mine!</p>");
    await expectFile(project, "a.html", typed);
    await expect(panel.page.locator("p")).toHaveText(typed.match(/(?<=<p>).*(?=<\/p>)/g));
    await revertAll(panel);
    await expectFile(project, "a.html", theirs.replace(/\n *<p>A n.*/, ""));
  });
}

/** Each: what the person does, how the agent then changes that, and the words of each that show it. */
const DISPUTES = {
  "a new paragraph that is reworded": {
    keys: ["words here", "\nA thought of mine"],
    theirs: (html) => html.replace("of mine", "of theirs"),
    mine: "<p>A thought of mine</p>",
  },
  "a new paragraph that is made into two": {
    keys: ["words here", "\nA thought of mine. And its end."],
    theirs: (html) => html.replace("mine. And", "theirs.</p>\n  <p>And"),
    mine: "<p>A thought of mine. And its end.</p>\n  <h2>",
  },
  "a new list that is reworded": {
    keys: ["words here", " of mine", "ControlOrMeta+Shift+Digit8"],
    theirs: (html) => html.replace("of mine", "of theirs"),
    mine: "<ul><li>Two words here of mine</li></ul>",
  },
  "an edited paragraph that is deleted": {
    keys: ["words here", " of mine"],
    theirs: (html) => html.replace(/\n.*of mine.*/, ""),
    mine: "stays.</p>\n  <p>Two words here of mine</p>",
  },
  "a moved item that is deleted": {
    keys: ["ledger over", "", "Alt+ArrowDown"],
    theirs: (html) => html.replace(/\n.*ledger over.*/, ""),
    mine: "again</li>\n    <li>Copy the ledger over</li>",
  },
};

for (const [name, { keys, theirs, mine }] of Object.entries(DISPUTES)) {
  test(`Keep mine puts back ${name}, once`, async ({ review, project, page }) => {
    const panel = await editing(review);
    const [after, typed, chord] = keys;
    await panel.caretAfter(after);
    await page.keyboard.type(typed);
    if (chord) await page.keyboard.press(chord);
    await saved(project, mine);
    const wanted = project.read("a.html");
    project.write("a.html", theirs(wanted));
    await panel.setDrawer(true);
    await panel.button("Keep mine").click();
    await expectFile(project, "a.html", wanted);
    await expect(panel.page.locator("p, li")).toHaveText(wanted.match(/(?<=<(p|li)>)[^<]+/g));
    await expect(panel.ui.getByText("Conflict")).toHaveCount(0);
  });
}

test("a conflict over a new paragraph outlasts another save and a Send", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("words here");
  await page.keyboard.type("\nA thought of mine");
  await saved(project, "of mine");
  project.replace("a.html", "of mine", "of theirs");
  await expect(panel.page.getByText("of theirs")).toBeVisible();
  await panel.retype("low", "high");
  expect(await sentEdits(panel, project, "a.html")).toMatchObject([
    { after: "One is high risk.", saved: true },
  ]);
  await panel.button("Keep mine").click();
  await saved(project, "of mine");
  expect(count(project, "A thought")).toBe(1);
});

test("formatting is no conflict, and a later save keeps it", async ({ review, project, page }) => {
  const panel = await editing(review);
  await panel.caretAfter("low risk.");
  await page.keyboard.press("Enter");
  await panel.caretAfter("words here");
  await page.keyboard.press("ControlOrMeta+Shift+Digit8");
  await panel.caretAfter("Three ends");
  await page.keyboard.type("\nFresh");
  await panel.pasteImage(readFileSync("media/icon.png"));
  await saved(project, "<img");
  const dressed = project
    .read("a.html")
    .replaceAll("<p>", '<p class="text">')
    .replace('alt=""', 'alt="A logo"');
  const formatted = await format(dressed, { parser: "html", printWidth: 30 });
  project.write("a.html", formatted);
  await expect(panel.page.locator("p.text")).toHaveCount(4);
  await expect(panel.page.getByAltText("A logo")).toBeVisible();
  await panel.caretAfter("Fresh");
  await page.keyboard.type("er");
  await expectFile(project, "a.html", formatted.replace("Fresh", "Fresher"));
  await panel.setDrawer(true);
  await expect(panel.cards).toContainText(Array(3).fill("Saved in the file."));
  await panel.button("Revert all").click();
  const plain = (html) => html.replace(/class="text"|\s/g, "");
  await expect.poll(() => plain(project.read("a.html"))).toBe(plain(PAGE));
});

test("what the agent adds right after my words is no conflict", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("words here");
  await page.keyboard.type(" and mine");
  await saved(project, "and mine");
  project.replace("a.html", "and mine", "and mine, then theirs");
  await expect(panel.page.getByText("Two words here and mine, then theirs")).toBeVisible();
  await revertAll(panel);
  await expectFile(project, "a.html", PAGE.replace("here", "here, then theirs"));
});

test("Revert all moves an item back, and keeps its new wording", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("ledger over");
  await page.keyboard.press("Alt+ArrowDown");
  await saved(project, "again</li>\n    <li>Copy");
  project.replace("a.html", "ledger over", "books over");
  await expect(panel.page.locator("li").last()).toHaveText("Copy the books over");
  await revertAll(panel);
  await expectFile(project, "a.html", PAGE.replace("ledger over", "books over"));
});

test("Undo in one tab takes back only what was typed there", async ({
  review,
  project,
  page,
  context,
}) => {
  const first = await editing(review);
  await first.caretAfter("Two words");
  await page.keyboard.type(" first");
  const second = new PanelDriver(await context.newPage());
  await second.window.goto(page.url());
  await second.edit();
  await second.caretAfter("first");
  await second.window.keyboard.type("second");
  await expect(first.page.getByText("Two words firstsecond here")).toBeVisible();
  await first.button("Undo").click();
  await expectFile(project, "a.html", PAGE.replace("Two words", "Two wordssecond"));
  await first.button("Redo").click();
  await expectFile(project, "a.html", PAGE.replace("Two words", "Two words firstsecond"));
});

test("two tabs each keep what was typed while the host was away", async ({
  review,
  project,
  page,
  context,
}) => {
  const first = await review("a.md", PLAN);
  const second = new PanelDriver(await context.newPage());
  const url = page.url();
  await second.window.goto(url);
  await expect(second.page.getByText("Three")).toBeVisible();
  process.kill(project.browserHost().pid, "SIGKILL");
  await first.comment("low risk", "From the first.");
  await second.comment("Two words", "From the second.");
  await second.window.close();
  await page.goto("about:blank");
  await project.cli("a.md", "--no-open");
  await page.goto(url);
  await first.setDrawer(true);
  await expect(first.cards).toContainText(["From the first.", "From the second."]);
});

test("a sent edit that is overwritten says so at once", async ({ review, project, page }) => {
  const panel = await editing(review);
  await panel.caretAfter("words here");
  await page.keyboard.type(" too\nA new one");
  await sendAndPoll(panel, project, "a.html");
  await expect(panel.cards).toContainText(["Saved in the file.", "Saved in the file."]);
  project.write("a.html", PAGE.replace("Three", "Last"));
  await expect(panel.cards).toContainText(["Not saved any more", "Not saved any more"]);
  await expect(panel.page.locator("p")).toContainText(["Two words here too", "A new one", "Last"]);
  expect((await project.cli("poll", "a.html")).pages[0].edits).toMatchObject([
    { saved: false },
    { saved: false },
  ]);
});

test("a file with two names keeps both", async ({ review, project }) => {
  const panel = await editing(review);
  linkSync(project.path("a.html"), project.path("other-name.html"));
  await panel.retype("low risk", "ok");
  await expectFile(project, "other-name.html", PAGE.replace("low risk", "ok"));
  expect(statSync(project.path("a.html")).nlink).toBe(2);
});

test("a save that fails names its cause, and can be tried again", async ({ review, project }) => {
  const panel = await editing(review);
  project.write("assets", "A file where the folder would go.");
  await panel.caretAfter("words here");
  await panel.pasteImage(readFileSync("media/icon.png"));
  await panel.setDrawer(true);
  await expect(panel.cards).toContainText(/Not saved.*assets/);
  await expect(panel.cards).not.toContainText("read-only");
  expect(project.read("a.html")).toBe(PAGE);
  rmSync(project.path("assets"));
  await panel.button("Save again").click();
  await saved(project, "<img");
});

for (const choice of ["Use theirs", "Keep mine"]) {
  test(`a join that the agent rewords is in the file once after ${choice}`, async ({
    review,
    project,
    page,
  }) => {
    const panel = await editing(review);
    await panel.caretAfter("It stays.");
    await page.keyboard.press("Delete");
    await saved(project, "stays.Two");
    const mine = project.read("a.html");
    const theirs = mine.replace("Two words", "Two phrases");
    project.write("a.html", theirs);
    await panel.setDrawer(true);
    await panel.button(choice).click();
    if (choice === "Keep mine") {
      await expectFile(project, "a.html", mine);
      await expect(panel.cards).toHaveCount(1);
      await revertAll(panel);
    }
    await expect(panel.cards).toHaveCount(0);
    await sleep(NO_SAVE_MS);
    await expectFile(project, "a.html", theirs);
  });
}

test("a split outlasts the rewording of its second half", async ({ review, project, page }) => {
  const panel = await editing(review);
  await panel.caretAfter("low risk.");
  await page.keyboard.press("Enter");
  await saved(project, "risk.</p>");
  project.write("a.html", project.read("a.html").replace("It stays", "It remains"));
  await expect(panel.page.getByText("It remains.", { exact: true })).toBeVisible();
  await revertAll(panel);
  await expectFile(project, "a.html", PAGE.replace("It stays", "It remains"));
});

test("Keep mine on pasted blocks changes only the one that the agent did", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("words here");
  await page.keyboard.press("Enter");
  await panel.paste({
    "text/html": "<h2>Head</h2><ul><li>Alpha</li><li>Beta</li></ul><p>Tail</p>",
  });
  await saved(project, "Tail");
  project.write("a.html", project.read("a.html").replace("<li>Alpha</li>", ""));
  await panel.setDrawer(true);
  await panel.button("Keep mine").click();
  await saved(project, "Alpha");
  await expect(panel.cards).toHaveCount(1);
  expect(["Head", "Alpha", "Beta", "Tail"].map((text) => count(project, text))).toEqual([
    1, 1, 1, 1,
  ]);
});

test("a sent paragraph that was typed on is saved only while the file has it", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("words here");
  await page.keyboard.type("\nA new thought of mine");
  await sendAndPoll(panel, project, "a.html");
  await panel.caretAfter("of mine");
  await page.keyboard.type(" and more");
  await saved(project, "and more");
  const isSaved = async () => (await project.cli("poll", "a.html")).pages[0].edits[0].saved;
  expect(await isSaved()).toBe(true);
  project.write("a.html", PAGE);
  await expect.poll(isSaved).toBe(false);
  await panel.setDrawer(true);
  await panel.button("Keep mine").click();
  await saved(project, "A new thought of mine and more");
  await expect.poll(isSaved).toBe(true);
});

for (const [where, style] of [
  ["in the page", ""],
  // The field that catches keys lies over the foot of the page, though it cannot be seen.
  ["at its foot", "<style>ul + p { position: fixed; bottom: 18px; margin: 0 20px }</style>"],
]) {
  test(`a click ${where} while it loads again still places the caret`, async ({
    review,
    project,
    page,
  }) => {
    const source = PAGE.replace("<body>", `${style}<body>`);
    const panel = await review("a.html", source);
    await panel.edit();
    await panel.caretAfter("low risk");
    const { to } = await panel.pointsOf("Three");
    let letThrough;
    const loading = new Promise((resolve) => (letThrough = resolve));
    await page.route("**/a.html", (route) => loading.then(() => route.continue()));
    const asked = page.waitForRequest("**/a.html");
    project.write("a.html", source.replace("Two", "Six"));
    await asked;
    await page.mouse.click(...to);
    await page.keyboard.type(" of mine");
    letThrough();
    await saved(project, "Three of mine ends");
  });
}

test("a key pressed in the page waits for those that the panel caught before it", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("Two words");
  // From the moment that the page is asked to take the keyboard back, its messages are slow.
  const slow = await page.evaluateHandle(() => {
    const { postMessage } = MessagePort.prototype;
    const held = [];
    MessagePort.prototype.postMessage = function (message) {
      const isFocus = [message].flat().some(({ type }) => type === "focus");
      if (held.length === 0 && !isFocus) postMessage.call(this, message);
      else held.push(() => postMessage.call(this, message));
    };
    const deliver = () => {
      MessagePort.prototype.postMessage = postMessage;
      for (const post of held) post();
    };
    return { held, deliver };
  });
  await page.evaluate(() => (document.querySelector("iframe").focus = () => undefined));
  project.write("a.html", PAGE.replace("Three", "Four"));
  await page.waitForFunction(({ held }) => held.length > 0, slow);
  await page.keyboard.type(" of");
  await page.evaluate(() => HTMLElement.prototype.focus.call(document.querySelector("iframe")));
  await page.keyboard.type(" mine");
  await slow.evaluate(({ deliver }) => deliver());
  await saved(project, "Two words of mine here");
});

test("Revert all finds an edit that had no place while another was saved", async ({
  review,
  project,
}) => {
  const panel = await editing(review);
  await panel.retype("low", "high");
  await saved(project, "high");
  const withEdit = project.read("a.html");
  project.write("a.html", PAGE.replace(/.*One is.*\n/, ""));
  await expect(panel.page.getByText("risk.")).toHaveCount(0);
  await panel.retype("Three", "Four");
  await saved(project, "Four");
  project.write("a.html", withEdit.replace("Three", "Four"));
  await expect(panel.page.getByText("high risk")).toBeVisible();
  await revertAll(panel);
  await expectFile(project, "a.html", PAGE);
});

test("a typo that comes back in the agent's copy gives way to what was typed next", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("Two words");
  await page.keyboard.type("QX");
  await saved(project, "QX");
  const withTypo = project.read("a.html");
  for (const key of ["Backspace", "Backspace"]) await page.keyboard.press(key);
  await expectFile(project, "a.html", PAGE);
  await page.keyboard.type(" ");
  project.write("a.html", withTypo.replace("Three", "Four"));
  await page.keyboard.type("typed");
  await expectFile(
    project,
    "a.html",
    PAGE.replace("words", "words typed").replace("Three", "Four"),
  );
});

test("Keep mine says so when a cell's row is gone", async ({ review, project }) => {
  const table = "| Job | Who |\n|-|-|\n| Build | Ana does it |\n";
  const panel = await review("a.md", `${table}| Test | Bo checks |\n`);
  await panel.edit();
  await panel.retype("Bo", "Cy");
  project.write("a.md", table);
  await panel.setDrawer(true);
  await panel.button("Keep mine").click();
  await expect(panel.cards).toContainText("Its place is gone");
});

test("an edit is a conflict when either of two look-alikes may be its block", async ({
  review,
  project,
}) => {
  const withLines = (...names) =>
    names.map((name) => `${name} is a thought of the agent\n\n`).join("") + PLAN;
  const panel = await review("a.md", withLines("Alpha"));
  await panel.edit();
  await panel.retype("thought", "plan");
  project.write("a.md", withLines("Beta", "Gamma"));
  await panel.setDrawer(true);
  await expect(panel.cards).toContainText("Conflict");
  await expect(panel.page.getByText("is a thought of the agent")).toHaveCount(2);
});

test("new text goes back beside a block that was gone for a while", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review, "a.md");
  await panel.caretAfter("words here");
  await page.keyboard.type("\nMine");
  project.write("a.md", PLAN.replace("Two words here\n\n", ""));
  await expect(panel.page.getByText("Two words here")).toHaveCount(0);
  await page.keyboard.type(" too");
  project.write("a.md", PLAN);
  await expect(panel.page.locator("p")).toHaveText([/^One/, /^Two/, "Mine too", /^Three/]);
});

test("a caret inside a line's indent gains no space from a write", async ({
  review,
  project,
  page,
}) => {
  const wrapped = PAGE.replace("Two words", "Two\n    words");
  const panel = await review("a.html", wrapped);
  await panel.edit();
  await panel.caretAfter("Two");
  await page.keyboard.press("ArrowRight");
  project.write("a.html", wrapped.replace("Three", "Last"));
  await expect(panel.page.getByText("Last ends")).toBeVisible();
  expect(await panel.page.getByText("words here").textContent()).toBe("Two\n    words here");
});

test("typed words that were split off are not doubled by a copy from before", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("words here");
  await page.keyboard.type(" and mine");
  await saved(project, "and mine");
  const copy = project.read("a.html");
  await panel.caretAfter("words here");
  await page.keyboard.type("\nFirst\n");
  await saved(project, "<p>First</p>");
  project.write("a.html", copy.replace("Three", "Last"));
  await expect(panel.page.getByText("Last ends")).toBeVisible();
  await expect(panel.page.getByText("and mine")).toHaveText(["and mine"]);
  await revertAll(panel);
  await expectFile(project, "a.html", PAGE.replace("Three", "Last"));
});

for (const [name, text, theirs, isSaved] of [
  ["a.html", "keeps it", (now) => now.replace("risk", "danger"), true],
  ["a.html", "drops it", () => PAGE.replace("risk", "danger"), false],
  ["a.md", "never had it", (now) => now.replace("risk", "danger"), false],
]) {
  test(`in View, the card and the batch have the agent's new word if ${name} ${text}`, async ({
    review,
    project,
  }) => {
    const panel = await editing(review, name);
    await panel.retype("low", "medium");
    if (name === "a.html") await saved(project, "medium");
    await panel.button("View").click();
    project.write(name, theirs(project.read(name)));
    await expect(panel.page.getByText("One is medium danger.")).toBeVisible();
    await panel.setDrawer(true);
    await expect(panel.cards.locator(".change")).toHaveText(/^One is low.*medium danger\.$/);
    const [edit] = await sentEdits(panel, project, name);
    expect(edit).toMatchObject({
      before: "One is low danger.",
      after: "One is medium danger.",
      saved: isSaved,
      source: { precision: "exact" },
    });
    expect(sliceOf(project.read(name), edit.source)).toBe(isSaved ? edit.after : edit.before);
    await expect(panel.cards.locator(".change")).toHaveText(/^One is low.*medium danger\.$/);
  });
}

test("edits of a page that is not on screen are sent with the agent's new words", async ({
  review,
  project,
}) => {
  project.write("b.md", "Elsewhere\n");
  const panel = await review(
    "a.md",
    "One is low risk.\n\n- Stop the writers\n  - Now\n\n[On](b.md)\n",
  );
  await panel.edit();
  await panel.retype("low", "medium");
  await panel.retype("Stop", "Pause");
  await panel.button("View").click();
  await panel.clickText("On", 1);
  await expect(panel.page.getByText("Elsewhere")).toBeVisible();
  project.write("a.md", project.read("a.md").replace("risk", "danger").replace("writers", "jobs"));
  await panel.setDrawer(true);
  await expect(panel.cards.last()).toContainText("jobs");
  expect(await sentEdits(panel, project, "a.md")).toMatchObject([
    { before: "One is low danger.", after: "One is medium danger." },
    { before: "Stop the jobs", after: "Pause the jobs" },
  ]);
  expect((await project.cli("apply", "a.md")).skipped).toEqual([]);
  expect(project.read("a.md")).toContain("One is medium danger.\n\n- Pause the jobs\n");
});

test("typing on in a sent paragraph is saved, also before the page has loaded again", async ({
  review,
  project,
  page,
}) => {
  const panel = await editing(review);
  await panel.caretAfter("words here");
  await page.keyboard.type("\nA new thought of mine");
  await saved(project, "of mine");
  await panel.setDrawer(true);
  const { to } = await panel.pointsOf("of mine");
  // While the host is suspended, the Send cannot finish and the page stays as it is.
  const { pid } = project.browserHost();
  process.kill(pid, "SIGSTOP");
  await panel.button("Send to agent").click();
  await page.mouse.click(...to);
  await page.keyboard.type(" and more");
  process.kill(pid, "SIGCONT");
  await saved(project, "<p>A new thought of mine and more</p>");
  expect(count(project, "A new thought")).toBe(1);
});
