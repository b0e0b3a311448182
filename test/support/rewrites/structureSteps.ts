/** Steps that move, insert and delete whole blocks, items, rows, columns and sections. */
import { heading, listsOf, ofKind, paragraph, passage, passagesOf, row } from "./model";
import { sectionOf, spelled, wording } from "./model";
import type { Block, Item, Passage, Spelling } from "./model";
import { action, cellUnder, columnNames, lookAlike, phase, planBlock, sectionBreaks } from "./plan";
import { choose, chooseBlock, excerpt, type Draft, type Step } from "./step";

const describe = (block: Block) => `${block.kind} ${excerpt(...passagesOf(block))}`;

function chooseBodyBlock(draft: Draft) {
  const body = draft.blocks.filter(({ kind }) => kind !== "heading");
  return chooseBlock(draft, body);
}

function placeAnywhere({ blocks, random }: Draft, block: Block) {
  blocks.splice(random.between(1, blocks.length), 0, block);
  return describe(block);
}

function takeSection(draft: Draft) {
  const { blocks } = draft;
  const titles = ofKind(blocks, "heading").filter(
    (title) => sectionOf(blocks, title).length < blocks.length / 2,
  );
  const title = chooseBlock(draft, titles);
  if (!title) return undefined;
  const index = blocks.indexOf(title);
  return { title, index, section: blocks.splice(index, sectionOf(blocks, title).length) };
}

function chooseItem(draft: Draft) {
  const places = listsOf(draft.blocks).flatMap(({ items }) =>
    items.map((item, index) => ({ items, item, index })),
  );
  return choose(draft, places, ({ item }) => [item]);
}

/** Never the header, and only from a table with rows to spare. */
function chooseRow(draft: Draft) {
  const places = ofKind(draft.blocks, "table")
    .filter(({ rows }) => rows.length > 2)
    .flatMap(({ rows }) => rows.map(({ cells }, index) => ({ rows, cells, index })).slice(1));
  return choose(draft, places, ({ cells }) => cells);
}

function borrowed({ donor, random }: Draft): Block {
  const original = random.pick(ofKind(donor, "paragraph", "quote", "code"));
  return { ...original, ...passage(original.words) };
}

function insertItem(draft: Draft, wordsBeside: (item: Item) => Spelling[]) {
  const place = chooseItem(draft);
  if (!place) return undefined;
  const { items, item, index } = place;
  const added: Item = { ...passage(wordsBeside(item)), label: item.label };
  if (item.ticked !== undefined) added.ticked = false;
  items.splice(index + draft.random.between(0, 1), 0, added);
  return excerpt(added);
}

function insertRow(draft: Draft, rewrites: (cell: Passage, first: Passage) => boolean) {
  const place = chooseRow(draft);
  if (!place) return undefined;
  const first = place.cells.find(({ words }) => words.length)!;
  const cells = place.cells.map((cell) => ({
    ...passage(rewrites(cell, first) ? lookAlike(draft.random, cell.words) : cell.words),
    label: cell.label,
  }));
  place.rows.splice(place.index + draft.random.between(0, 1), 0, row(cells));
  return excerpt(...cells);
}

/** It comes first or not at all, so that it does not wipe out the other steps. */
export const overhaul: Step = (draft) => {
  const { blocks, random } = draft;
  const starts = sectionBreaks(blocks, 2);
  const sections = starts.slice(1).map((end, index) => blocks.slice(starts[index], end));
  const remaining = random.shuffled(sections).slice(0, Math.ceil(sections.length / 2));
  if (remaining.length === sections.length) return undefined;
  draft.blocks = [...blocks.slice(0, starts[0]), ...remaining.flat()];
  return `${remaining.length} of ${sections.length} sections left, reordered`;
};

export const structureSteps: Record<string, Step> = {
  "move block"(draft) {
    const { blocks, random } = draft;
    const block = chooseBodyBlock(draft);
    if (!block) return undefined;
    const from = blocks.indexOf(block);
    const nearby = from + random.pick([-2, -1, 1, 2]);
    const to = random.chance(0.3) ? nearby : random.between(1, blocks.length - 1);
    if (to === from || to < 0 || to >= blocks.length) return undefined;
    blocks.splice(to, 0, ...blocks.splice(from, 1));
    return describe(block);
  },
  "move item"(draft) {
    const { blocks, random } = draft;
    const place = chooseItem(draft);
    if (!place) return undefined;
    const target = random.chance(0.7) ? place.items : random.pick(ofKind(blocks, "list")).items;
    place.items.splice(place.index, 1);
    const to = random.between(0, target.length);
    if (target === place.items && to === place.index) return undefined;
    target.splice(to, 0, place.item);
    return excerpt(place.item);
  },
  "move row"(draft) {
    const place = chooseRow(draft);
    if (!place) return undefined;
    const { rows, index, cells } = place;
    const to = draft.random.pickOther([...rows.keys()].slice(1), index);
    rows.splice(to, 0, ...rows.splice(index, 1));
    return excerpt(...cells);
  },
  "move section"(draft) {
    const taken = takeSection(draft);
    if (!taken) return undefined;
    const to = draft.random.pickOther(sectionBreaks(draft.blocks, taken.title.level), taken.index);
    if (to === undefined) return undefined;
    draft.blocks.splice(to, 0, ...taken.section);
    return excerpt(taken.title);
  },

  "insert block": (draft) => placeAnywhere(draft, planBlock(draft.random)),
  "insert borrowed block": (draft) => placeAnywhere(draft, borrowed(draft)),
  "insert look-alike block"(draft) {
    const { blocks, random } = draft;
    const original = chooseBlock(draft, ofKind(blocks, "paragraph", "quote", "code"));
    if (!original) return undefined;
    const added = { ...original, ...passage(lookAlike(random, original.words)) };
    blocks.splice(blocks.indexOf(original) + random.between(0, 1), 0, added);
    return describe(added);
  },
  "insert item": (draft) => insertItem(draft, () => action(draft.random)),
  "insert look-alike item": (draft) =>
    insertItem(draft, ({ words }) => lookAlike(draft.random, words)),
  "insert row": (draft) => insertRow(draft, () => true),
  "insert look-alike row": (draft) => insertRow(draft, (cell, first) => cell === first),
  "insert column"(draft) {
    const { blocks, random } = draft;
    const table = chooseBlock(draft, ofKind(blocks, "table"));
    if (!table) return undefined;
    const names = table.rows[0].cells.map(({ words }) => wording(words));
    const name = random.pick(columnNames.filter((name) => !names.includes(name)));
    if (!name) return undefined;
    const column = random.between(1, names.length);
    table.rows.forEach(({ cells }, index) => {
      cells.splice(column, 0, index ? cellUnder(random, name) : passage(spelled(name)));
    });
    return `${name} in ${describe(table)}`;
  },
  "insert phase"({ blocks, random }) {
    const section = phase(random);
    blocks.splice(random.pick(sectionBreaks(blocks, 2)), 0, ...section);
    return describe(section[0]);
  },
  "insert borrowed section"(draft) {
    const { blocks, donor, random } = draft;
    const title = heading(random.between(2, 3), random.pick(ofKind(donor, "heading")).words);
    const opening = paragraph(random.pick(ofKind(donor, "paragraph")).words);
    const rest = random.several(0, 3, () => borrowed(draft));
    blocks.splice(random.pick(sectionBreaks(blocks, title.level)), 0, title, opening, ...rest);
    return excerpt(title);
  },

  "delete block"(draft) {
    const block = chooseBodyBlock(draft);
    draft.blocks = draft.blocks.filter((other) => other !== block);
    return block && describe(block);
  },
  "delete item"(draft) {
    const place = chooseItem(draft);
    return place && excerpt(...place.items.splice(place.index, 1));
  },
  "delete row"(draft) {
    const place = chooseRow(draft);
    return place && excerpt(...place.rows.splice(place.index, 1)[0].cells);
  },
  "delete column"(draft) {
    const wide = ofKind(draft.blocks, "table").filter(({ rows }) => rows[0].cells.length > 2);
    const table = chooseBlock(draft, wide);
    if (!table) return undefined;
    const column = draft.random.between(1, table.rows[0].cells.length - 1);
    return excerpt(...table.rows.flatMap(({ cells }) => cells.splice(column, 1)));
  },
  "delete section"(draft) {
    const taken = takeSection(draft);
    return taken && excerpt(taken.title);
  },
};
