/** A person who types in one place with real keys, and never looks up to see if the page is ready. */
import { setTimeout as sleep } from "node:timers/promises";

/** The page takes a new version 700 ms after the last key, so these meet it at every stage. */
const pauseFor = (random) =>
  random.pick([0, 120, random.between(700, 1000), random.between(700, 1000)]);

/** A composition that begins as the keyboard is already leaving a page that reloads cannot be kept. */
const HANDOVER_MS = 250;

/** Runs in the panel. */
function watchCatcher() {
  const seen = { focusedAt: Infinity, hasComposition: false };
  const catcher = document.querySelector(".key-catcher");
  catcher.addEventListener("focus", () => (seen.focusedAt = Date.now()), { once: true });
  catcher.addEventListener("compositionstart", () => (seen.hasComposition = true), { once: true });
  return seen;
}

export class Typist {
  readonly log = [];
  private words = 0;

  constructor(
    private readonly panel,
    private readonly random,
  ) {}

  /** Puts the caret after a word of a line, well clear of the agent's first word. */
  async startIn(line) {
    const { random, panel } = this;
    line.typed = (line.typed ?? [line.body]).map((each) => each.trim().replace(/ +/g, " "));
    const [text] = line.typed;
    const ends = [...text.matchAll(/\S+/g)].map(({ 0: word, index }) => index + word.length);
    const offset = random.pick([random.pick(ends), ends.at(-1)]);
    await panel.caretAfter(line.label);
    for (let left = offset + 1; left > 0; left--) await panel.window.keyboard.press("ArrowRight");
    this.log.push(`in ${line.label} at ${offset}`);
    return { lines: line.typed, row: 0, offset };
  }

  async type(caret, times) {
    const { keyboard } = this.panel.window;
    const insert = (text) => {
      const line = caret.lines[caret.row];
      caret.lines[caret.row] = line.slice(0, caret.offset) + text + line.slice(caret.offset);
      caret.offset += text.length;
    };
    const step = async (name, press) => {
      const pause = pauseFor(this.random);
      this.log.push(`${name} ${pause}`);
      await press();
      await sleep(pause);
    };
    for (let done = 0; done < times; done++) {
      const word = `W${++this.words}${this.random.pick(["", "ORD", "É"])}`;
      if (this.random.between(0, 3) === 0) {
        await step("Enter", () => keyboard.press("Enter"));
        const line = caret.lines[caret.row];
        caret.lines.splice(
          caret.row,
          1,
          line.slice(0, caret.offset),
          line.slice(caret.offset).trimStart(),
        );
        Object.assign(caret, { row: caret.row + 1, offset: 0 });
      } else {
        await step("Space", () => keyboard.type(" "));
        insert(" ");
      }
      const way = this.random.pick(["plain", "plain", "typo", "composed"]);
      if (way === "typo") await step("typo", () => keyboard.type("QX", { delay: 90 }));
      if (way === "typo") for (const key of ["Backspace", "Backspace"]) await keyboard.press(key);
      await step(`${way} ${word}`, () =>
        way === "composed" ? this.compose(word) : keyboard.type(word, { delay: 40 }),
      );
      insert(word);
    }
  }

  private async compose(text) {
    const { window } = this.panel;
    const session = await window.context().newCDPSession(window);
    const catcher = await window.evaluateHandle(watchCatcher);
    await session.send("Input.imeSetComposition", {
      text: "w",
      selectionStart: 1,
      selectionEnd: 1,
    });
    const startedAt = Date.now();
    await sleep(Math.max(pauseFor(this.random), HANDOVER_MS));
    const { focusedAt, hasComposition } = await catcher.jsonValue();
    // The browser then ends the composition and keeps its letter, which a person would delete.
    if (focusedAt < startedAt + HANDOVER_MS && !hasComposition) {
      this.log.push("broken off");
      await window.keyboard.press("Backspace");
    }
    await session.send("Input.insertText", { text });
    await session.detach();
  }
}
