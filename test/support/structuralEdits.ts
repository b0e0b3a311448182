/** What a person does in Edit mode, by kind: where it can be done, and the keys that do it. */
import { readFileSync } from "node:fs";

const PARAGRAPH = "dr-block > p";
const ITEM = "li";
const LATER_ITEM = "li + li";
const TEXT = `${PARAGRAPH}, li, blockquote > p`;

const press =
  (...keys) =>
  async ({ window }) => {
    for (const key of keys) {
      if (key.startsWith('"')) await window.keyboard.insertText(key.slice(1));
      else await window.keyboard.press(key.replace("Mod", "ControlOrMeta"));
    }
  };
const paste = (html) => (panel) =>
  panel.paste({ "text/html": html, "text/plain": html.replace(/<[^>]*>/g, " ") });
const link = (address) => async (panel) => {
  await press("Mod+k")(panel);
  const field = panel.ui.getByRole("textbox", { name: /link|address/i });
  await field.fill(address);
  await field.press("Enter");
};

/** `at` is where the caret goes in the element's first line. For `word`, a word is selected. */
export const KINDS = {
  "add an item": { on: ITEM, at: "end", act: press("Enter", '"New *item*') },
  "add a numbered item": { on: "ol > li", at: "end", act: press("Enter", '"New step') },
  "add a sub-item": { on: ITEM, at: "end", act: press("Enter", "Tab", '"Sub item') },
  indent: { on: LATER_ITEM, at: "middle", act: press("Tab") },
  outdent: { on: "li li", at: "middle", act: press("Shift+Tab") },
  "item to paragraph": { on: "dr-block > * > li", at: "middle", act: press("Shift+Tab") },
  "paragraph to bullets": { on: PARAGRAPH, at: "middle", act: press("Mod+Shift+8") },
  "paragraph to numbers": { on: PARAGRAPH, at: "middle", act: press("Mod+Shift+7") },
  "bullets to numbers": { on: "ul > li", at: "middle", act: press("Mod+Shift+7") },
  "numbers to bullets": { on: "ol > li", at: "middle", act: press("Mod+Shift+8") },
  "several in one list": {
    on: LATER_ITEM,
    at: "end",
    act: press('" too', "Enter", '"One', "Tab", "Enter", '"Two', "Alt+ArrowUp", "Shift+Tab"),
  },
  "split a paragraph": {
    on: `${PARAGRAPH}, blockquote > p, h2, h3`,
    at: "middle",
    act: press("Enter"),
  },
  "split an item": { on: ITEM, at: "middle", act: press("Enter") },
  "break a line": { on: TEXT, at: "middle", act: press("Shift+Enter") },
  "join paragraphs": {
    on: "dr-block:has(> p, > ul) + dr-block > p",
    at: "start",
    act: press("Backspace"),
  },
  "join items": { on: "li:has(+ li)", at: "end", act: press("Delete") },
  "delete an item or a row": { on: "li, td", at: "middle", act: press("Mod+Shift+k") },
  "delete a block": { on: `${PARAGRAPH}, pre, h2`, at: "middle", act: press("Mod+Shift+k") },
  "fill an empty cell": { on: "td:empty", at: "end", act: press('"a | b') },
  "Enter in a cell": { on: "td", at: "end", act: press("Enter", '"more') },
  "empty a cell": { on: "td", at: "all", act: press("Backspace") },
  "move a row": { on: "tr + tr > td", at: "middle", act: press("Alt+ArrowUp") },
  "move an item": { on: LATER_ITEM, at: "middle", act: press("Alt+ArrowUp") },
  "move a paragraph or a heading": {
    on: `${PARAGRAPH}, h2, h3`,
    at: "middle",
    act: press("Alt+ArrowDown"),
  },
  "move code": { on: "pre", at: "middle", act: press("Alt+ArrowDown") },
  "move a quote": { on: "blockquote > p", at: "middle", act: press("Alt+ArrowUp") },
  "move a picture": { on: "dr-block > p:has(img)", at: "end", act: press("Alt+ArrowDown") },
  "add a line of code": { on: "pre", at: "middle", act: press("Enter", '"  more(`x`)') },
  "make bold": { on: TEXT, at: "word", act: press("Mod+b") },
  "make a link": { on: TEXT, at: "word", act: link("https://example.com/a_(b)") },
  "change an address": { on: "a[href]", at: "middle", act: link("https://example.com/new") },
  "remove a link": { on: "a[href]", at: "middle", act: link("") },
  tick: {
    on: "li > input, li > p > input",
    at: "nowhere",
    act: async (_panel, frame) => (await frame.evaluateHandle("targets.tick")).click(),
  },
  "paste a nested list": {
    on: TEXT,
    at: "end",
    act: paste("<ul><li>One<ol><li>Two <b>bold</b></li><li>Three</li></ol></li><li>Four</li></ul>"),
  },
  "paste a heading": {
    on: PARAGRAPH,
    at: "end",
    act: paste("<h2>A title</h2><p>Its <i>text</i>.</p>"),
  },
  "paste code": {
    on: TEXT,
    at: "end",
    act: paste("<pre><code>if (a) {\n\n  b(`*`);\n}</code></pre>"),
  },
  "paste a quote": {
    on: TEXT,
    at: "middle",
    act: paste("<blockquote><p>Said</p><p>twice</p></blockquote>"),
  },
  "paste a table": {
    on: PARAGRAPH,
    at: "end",
    act: paste(
      "<table><tr><th>Key</th><th>Use</th></tr><tr><td><code>a|b</code></td><td></td></tr></table>",
    ),
  },
  "paste a picture": {
    on: `${TEXT}, td`,
    at: "middle",
    async act(panel) {
      const pasted = panel.page.locator('img[src*="/images/"][alt=""]');
      const count = await pasted.count();
      await panel.pasteImage(readFileSync("media/icon.png"));
      await pasted.nth(count).waitFor({ state: "attached" });
    },
  },
};

/** Runs in the page, and puts the caret in the element that a kind was given. `share` says how far in the middle is. */
export function placeCaret([kind, at, share]) {
  const element = window.targets[kind];
  element.scrollIntoView({ block: "center", behavior: "instant" });
  document.querySelector("main").focus({ preventScroll: true });
  if (at === "nowhere") return;
  const walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
  const blockOf = (node) => node.parentElement.closest("p, li, td, th, pre, h1, h2, h3");
  let nodes = [];
  while (walker.nextNode()) if (walker.currentNode.data.trim()) nodes.push(walker.currentNode);
  nodes = nodes.filter((node) => blockOf(node) === blockOf(nodes[0]));
  const select = (...ends) => getSelection().setBaseAndExtent(...ends);
  const end = element.childNodes.length;
  if (nodes.length === 0) return select(element, end, element, end);
  const words = nodes.flatMap((node) =>
    [...node.data.matchAll(/\S+/g)].map(({ 0: word, index }) => [
      node,
      index,
      node,
      index + word.length,
    ]),
  );
  const word = words[Math.floor(share * words.length)];
  const [start, finish] = [words[0].slice(0, 2), words.at(-1).slice(2)];
  // A caret at the very start of a link would be outside it.
  const middle = [word[0], word[1] + (word === words[0] || element.localName === "a" ? 1 : 0)];
  const ends = {
    start: [...start, ...start],
    end: [...finish, ...finish],
    all: [...start, ...finish],
    middle: [...middle, ...middle],
    word,
  };
  select(...ends[at]);
}
