/** A document in which every block and word has an identity. */

export interface Spelling {
  readonly text: string;
  readonly markup?: "strong" | "em" | "code" | "a";
  readonly href?: string;
  /** Punctuation that follows the markup with no space between. */
  readonly tail?: string;
  /** In code only: the white space before the word. */
  readonly gap?: string;
}

/** A word never changes, so the object is its identity. */
export interface Word extends Spelling {
  /** The id of the passage it was written for, which outlasts a split or a join. */
  readonly home: number;
}

/** A leading number or id that only counts items, such as `Phase 2:` or `T003`. */
export interface Label {
  readonly series: "phase" | "outline" | "task" | "requirement" | "risk";
  readonly text: string;
}

/** Whatever holds words of its own. `words` is replaced, never changed in place. */
export interface Passage {
  id: number;
  label?: Label;
  words: readonly Word[];
}

export type Heading = Passage & { kind: "heading"; level: number };
export type Prose = Passage & { kind: "paragraph" | "quote" };
export type Code = Passage & { kind: "code"; language: string };
export type Item = Passage & { ticked?: boolean; sublist?: List };
export type List = { kind: "list"; numbered: boolean; items: Item[] };
export type Row = { id: number; cells: Passage[] };
/** The first row is the header. */
export type Table = { kind: "table"; rows: Row[] };
export type Block = Heading | Prose | Code | List | Table;

let lastId = 0;

/** Ids are only ever compared for equality, so cases do not depend on what ran before them. */
export function passage(spellings: readonly Spelling[], series?: Label["series"]): Passage {
  const id = ++lastId;
  const words = spellings.map((spelling) => ({ ...spelling, home: id }));
  return { id, words, label: series && { series, text: firstLabels[series] } };
}

export const row = (cells: Passage[]): Row => ({ id: ++lastId, cells });
export const spelled = (text: string): Spelling[] => text.split(" ").map((text) => ({ text }));
export const shown = (word: Spelling) => word.text + (word.tail ?? "");
export const wording = (words: readonly Spelling[]) => words.map(shown).join(" ");

export function paragraph(words: readonly Spelling[]): Prose {
  return { kind: "paragraph", ...passage(words) };
}

export function heading(
  level: number,
  words: readonly Spelling[],
  series?: Label["series"],
): Heading {
  return { kind: "heading", level, ...passage(words, series) };
}

export function visibleText({ label, words }: Passage) {
  return [label?.text, wording(words)].filter(Boolean).join(" ");
}

export function withDescendants(item: Item): Item[] {
  return [item, ...(item.sublist?.items ?? [])];
}

export function passagesOf(block: Block): Passage[] {
  if (block.kind === "list") return block.items.flatMap(withDescendants);
  if (block.kind === "table") return block.rows.flatMap(({ cells }) => cells);
  return [block];
}

export function ofKind<Kind extends Block["kind"]>(blocks: Block[], ...kinds: Kind[]) {
  return blocks.filter((block): block is Block & { kind: Kind } =>
    kinds.includes(block.kind as Kind),
  );
}

export function listsOf(blocks: Block[]): List[] {
  return ofKind(blocks, "list").flatMap((list) => [
    list,
    ...list.items.flatMap((item) => item.sublist ?? []),
  ]);
}

/** The heading and all up to the next heading that is at least as high. */
export function sectionOf(blocks: Block[], title: Heading): Block[] {
  const start = blocks.indexOf(title);
  const end = blocks.findIndex(
    (block, index) => index > start && block.kind === "heading" && block.level <= title.level,
  );
  return blocks.slice(start, end < 0 ? undefined : end);
}

function copyList(list: List): List {
  const items = list.items.map((item) => ({
    ...item,
    sublist: item.sublist && copyList(item.sublist),
  }));
  return { ...list, items };
}

/** A copy with the same identities, safe to edit. */
export function copy(blocks: Block[]): Block[] {
  return blocks.map((block) => {
    if (block.kind === "list") return copyList(block);
    if (block.kind !== "table") return { ...block };
    const rows = block.rows.map(({ id, cells }) => ({ id, cells: cells.map((c) => ({ ...c })) }));
    return { ...block, rows };
  });
}

/** Drops empty lists, and joins lists that touch, as Markdown would. */
export function tidied(blocks: Block[]): Block[] {
  const result: Block[] = [];
  for (const block of blocks) {
    const previous = result.at(-1);
    if (block.kind !== "list") {
      result.push(block);
      continue;
    }
    for (const item of block.items) if (!item.sublist?.items.length) item.sublist = undefined;
    if (previous?.kind === "list" && previous.numbered === block.numbered) {
      previous.items.push(...block.items);
    } else if (block.items.length) result.push(block);
  }
  return result;
}

const firstLabels = {
  phase: "Phase 1:",
  outline: "1.1",
  task: "T001",
  requirement: "FR-001:",
  risk: "R1",
};

/** Counts every series of labels afresh. True if any label changed. */
export function renumber(blocks: Block[]): boolean {
  const counts = { phase: 0, outline: 0, task: 0, requirement: 0, risk: 0 };
  let changed = false;
  for (const labelled of blocks.flatMap(passagesOf)) {
    if (!labelled.label) continue;
    const { series } = labelled.label;
    const count = ++counts[series];
    if (series === "phase") counts.outline = 0;
    const padded = String(count).padStart(3, "0");
    const text = {
      phase: `Phase ${count}:`,
      outline: `${counts.phase || 1}.${count}`,
      task: `T${padded}`,
      requirement: `FR-${padded}:`,
      risk: `R${count}`,
    }[series];
    changed ||= text !== labelled.label.text;
    labelled.label = { series, text };
  }
  return changed;
}
