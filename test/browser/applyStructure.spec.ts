/**
 * Seeded edits of structure in real READMEs, made in the real Edit mode and written by the real
 * `apply`. An unmodified markdown-it must then show what the page showed.
 */
import { existsSync } from "node:fs";
import fc from "fast-check";
import MarkdownIt from "markdown-it";
import { readmes } from "../support/corpus";
import { outlineOfPage } from "../support/outlineOfPage";
import { KINDS, placeCaret } from "../support/structuralEdits";
import { expect, sendAndPoll, test } from "./fixtures";

const SEED = Number(process.env.SEED ?? 1);
/** The number of READMEs. Each gets as many kinds of edit as it has room for. */
const RUNS = Number(process.env.RUNS ?? 6);

const stock = new MarkdownIt({ html: true });

/** Few READMEs have tasks, empty cells or Windows line ends, so some are given them. */
function varied(markdown, run) {
  const text = markdown
    .replaceAll("\r\n", "\n")
    .replace(/(?<=\n\n[-*] )(?=\w)/, "[ ] ")
    .replace(/(?<=-\|?\n\|[^|\n]+\|)[^|\n\\]+(?=\|)/, (cell) => " ".repeat(cell.length));
  return run % 4 === 3 ? text.replaceAll("\n", "\r\n") : text;
}

/** The top-level blocks of some Markdown, each as it is written and as it is rendered. */
function blocksOf(markdown) {
  const [env, lines] = [{}, markdown.split(/\r?\n/)];
  const tokens = stock.parse(markdown, env);
  const starts = tokens.flatMap(({ level, nesting }, at) =>
    level === 0 && nesting >= 0 ? at : [],
  );
  return starts.map((start, at) => ({
    written: lines
      .slice(...tokens[start].map)
      .join("\n")
      .trim(),
    html:
      tokens[start].type +
      stock.renderer.render(tokens.slice(start, starts[at + 1]), stock.options, env),
  }));
}

function expectOtherBytesKept(before, after, name) {
  const [old, fresh] = [blocksOf(before), blocksOf(after)];
  const count = (blocks, key, block) => blocks.filter((each) => each[key] === block[key]).length;
  const respelled = old.filter(
    (block) =>
      count(fresh, "html", block) >= count(old, "html", block) &&
      count(fresh, "written", block) === 0,
  );
  expect.soft(respelled, `blocks of ${name} that look the same, and are written anew`).toEqual([]);
  const endsOf = (text) => [...new Set(text.match(/\r?\n/g))];
  expect.soft(endsOf(after), `the line ends of ${name}`).toEqual(endsOf(before));
}

/** Runs in the page. Each kind gets an element, in a block that is not beside the others. */
function chooseTargets(_root, { wishes, unlike }) {
  const blocks = [...document.querySelectorAll("dr-block")];
  const taken = new Set(unlike);
  // Kinds that few elements allow tend to choose first.
  const turnOf = ({ on, turn }) => turn * document.querySelectorAll(`main :is(${on})`).length;
  return wishes
    .toSorted((a, b) => turnOf(a) - turnOf(b))
    .flatMap(({ kind, on, share }) => {
      const free = [...document.querySelectorAll(`main :is(${on})`)].filter(
        (each) => each.checkVisibility() && !taken.has(blocks.indexOf(each.closest("dr-block"))),
      );
      const element = free[Math.floor(share * free.length)];
      if (!element) return [];
      const block = blocks.indexOf(element.closest("dr-block"));
      for (const near of [-1, 0, 1]) taken.add(block + near);
      (window.targets ??= {})[kind] = element;
      return kind;
    });
}

test("apply writes at least 98% of edits of structure in real READMEs, and corrupts none", async ({
  review,
  project,
  page,
  context,
}) => {
  test.setTimeout(RUNS * 120_000);
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const all = readmes().filter(
    ({ markdown }) => markdown.length > 5000 && markdown.length < 30_000,
  );
  const pools = [/^\|? ?:?-+:? ?\|/m, /^1\. /m, /^ {2,4}[-*] /m, /^> /m].map((has) =>
    all.filter(({ markdown }) => has.test(markdown)),
  );
  const tally = Object.fromEntries(
    Object.keys(KINDS).map((kind) => [kind, { made: 0, written: 0 }]),
  );

  // The panel tells the host of each edit, which says what action an edit's id came from.
  const kindsById = new Map();
  let doing;
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      for (const { id } of JSON.parse(payload).change?.put ?? [])
        if (!kindsById.has(id)) kindsById.set(id, doing);
    }),
  );

  async function play(file, markdown, wishes, without = []) {
    const panel = await review(file, markdown);
    await panel.edit();
    const frame = await (await panel.frameElement.elementHandle()).contentFrame();
    const ofStock = (text) => panel.inPage(outlineOfPage, stock.render(text));
    const [shown, rendered] = [await panel.inPage(outlineOfPage), await ofStock(markdown)];
    // Emoji, comments and the like differ between the two renderers, so those lines cannot be judged.
    const missing = (lines, others) =>
      lines.filter(
        ({ path, text }) => !others.some((each) => each.text === text && each.path === path),
      );
    const unlike = [...missing(shown, rendered), ...missing(rendered, shown)];
    const judged = (lines) =>
      lines
        .filter(({ text }) => !unlike.some((each) => each.text === text))
        .map(({ path, text }) => `${path} ${text}`);
    const near = unlike.flatMap(({ block }) => (block < 0 ? [] : [block - 1, block, block + 1]));

    for (const kind of await panel.inPage(chooseTargets, { wishes, unlike: near })) {
      if (without.includes(kind)) continue;
      const { at, act } = KINDS[(doing = kind)];
      await frame.evaluate(placeCaret, [
        kind,
        at,
        wishes.find((each) => each.kind === kind).within,
      ]);
      await act(panel, frame);
      await frame.evaluate(() => new Promise((done) => setTimeout(done, 10)));
      await page.evaluate(() => new Promise((done) => setTimeout(done, 10)));
    }
    const wanted = judged(await panel.inPage(outlineOfPage));
    await sendAndPoll(panel, project, file);
    await page.goto("about:blank");
    const { applied, skipped } = await project.cli("apply", file);
    const text = project.read(file);
    const found = judged(await page.locator(":root").evaluate(outlineOfPage, stock.render(text)));
    return { applied, skipped, text, wanted, found };
  }

  for (let run = 0; run < RUNS; run++) {
    const numbers = fc.sample(fc.nat(9999), { seed: SEED + run, numRuns: 200, unbiased: true });
    const share = () => numbers.pop() / 10_000;
    const pool = pools[(SEED + run) % pools.length];
    const readme = pool[Math.floor(share() * pool.length)];
    const [name, markdown] = [
      `${readme.name} (SEED=${SEED + run})`,
      varied(readme.markdown, numbers.pop()),
    ];
    const wishes = Object.entries(KINDS).map(([kind, { on }]) => ({
      kind,
      on,
      share: share(),
      within: share(),
      turn: share() ** 3,
    }));

    let result = await play(`${run}.md`, markdown, wishes);
    const kindsOf = (ids) => [...new Set(ids.map((id) => kindsById.get(id)))];
    const left = kindsOf(result.skipped.map(({ id }) => id));
    for (const kind of kindsOf([...result.applied, ...result.skipped.map(({ id }) => id)])) {
      tally[kind].made++;
      if (!left.includes(kind)) tally[kind].written++;
    }
    console.log(
      `${name}: ${kindsOf(result.applied)
        .filter((kind) => !left.includes(kind))
        .join(", ")}`,
    );
    for (const { id, reason } of result.skipped)
      console.log(`skipped "${kindsById.get(id)}" in ${name}: ${reason}`);
    if (left.length > 0) {
      // The page showed the skipped edits too, so the file is judged by a page without them.
      const { text } = result;
      result = await play(`${run}-again.md`, markdown, wishes, left);
      // A pasted picture gets a random name each time.
      const [first, second] = [text, result.text].map((each) => each.replace(/pasted-\w+/g, ""));
      expect.soft(first, `what is written beside a skipped edit in ${name}`).toBe(second);
    }
    expect.soft(result.found, name).toEqual(result.wanted);
    expectOtherBytesKept(markdown, result.text, name);
    for (const [image] of result.text.matchAll(/assets\/pasted-\w+\.png/g))
      expect(existsSync(project.path(image))).toBe(true);
  }

  const sum = (key) => Object.values(tally).reduce((total, each) => total + each[key], 0);
  const figures = Object.entries(tally).map(
    ([kind, { made, written }]) => `${kind} ${written}/${made}`,
  );
  console.log(`apply wrote ${sum("written")} of ${sum("made")} edits: ${figures.join(", ")}`);
  expect(sum("made")).toBeGreaterThan(RUNS * 4);
  expect(sum("written")).toBeGreaterThanOrEqual(sum("made") * 0.98);
});
