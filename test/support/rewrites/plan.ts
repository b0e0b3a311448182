/** The repetitive parts of a plan that an agent wrote, made to be mistaken for each other. */
import { heading, ofKind, paragraph, passage, renumber, row, spelled, tidied } from "./model";
import type { Block, Item, Label, List, Spelling, Table } from "./model";
import type { Random } from "./random";

const verbs = "Migrate Validate Deploy Document Review Remove Monitor Refactor Test".split(" ");
const subjects = "billing search login export audit upload admin reporting sync".split(" ");
const things = "service schema endpoint queue cache dashboard client worker index".split(" ");
const endings = [
  "before the release",
  "behind a feature flag",
  "in the staging environment",
  "without any downtime",
  "and record the result in the runbook",
  "once the team has signed off",
];
const topics = "Scope Risks Rollout Testing Dependencies Assumptions Metrics".split(" ");
const columnValues = {
  Owner: ["TBD", "TBD", "Alice", "Bob"],
  Required: ["Yes", "Yes", "No"],
  Status: ["TBD", "Done", "In progress"],
  Priority: ["High", "High", "Low"],
  Tested: ["Yes", "No", "TBD"],
};
export const columnNames = Object.keys(columnValues) as (keyof typeof columnValues)[];
export const vocabulary = [
  ...subjects,
  ...things,
  ..."always only each new existing default optional the a should must then".split(" "),
];

const component = (random: Random) => `${random.pick(subjects)} ${random.pick(things)}`;

export function action(random: Random): Spelling[] {
  return spelled(`${random.pick(verbs)} the ${component(random)} ${random.pick(endings)}`);
}

export function sentence(random: Random): Spelling[] {
  const modal = random.pick(["must", "should", "will"]);
  const verb = random.pick(verbs).toLowerCase();
  const ending = random.pick(endings);
  return spelled(`The ${component(random)} ${modal} ${verb} the ${component(random)} ${ending}.`);
}

/** The same words but for one or two. */
export function lookAlike(random: Random, words: readonly Spelling[]): Spelling[] {
  const result = [...words];
  for (let left = words.length > 5 ? random.between(1, 2) : 1; left > 0 && words.length; left--) {
    const index = random.between(0, words.length - 1);
    const punctuation = /[.,:]?$/.exec(words[index].text)![0];
    const text = random.pickOther(vocabulary, words[index].text.replace(/[.,:]$/, ""));
    result[index] = { ...words[index], text: text + punctuation };
  }
  return result;
}

export function cellUnder(random: Random, column: keyof typeof columnValues) {
  return passage(spelled(random.pick(columnValues[column])));
}

function planList(random: Random, numbered: boolean, series?: Label["series"]): List {
  const fresh = () => (series === "requirement" ? sentence(random) : action(random));
  const model = fresh();
  const items = random.several(3, 6, (): Item => {
    const item: Item = passage(random.chance(0.5) ? lookAlike(random, model) : fresh(), series);
    if (series === "task") item.ticked = random.chance(0.2);
    if (random.chance(0.12)) {
      const details = [passage(spelled("Owner: TBD")), passage(action(random))];
      item.sublist = { kind: "list", numbered: false, items: details };
    }
    return item;
  });
  return { kind: "list", numbered, items };
}

function planTable(random: Random): Table {
  const columns = random.shuffled(columnNames).slice(0, random.between(2, 3));
  const hasIds = random.chance(0.4);
  const names = [...(hasIds ? ["ID"] : []), "Component", ...columns];
  const thing = random.pick(things);
  const body = random
    .shuffled(subjects)
    .slice(0, random.between(3, 6))
    .map((subject) =>
      row([
        ...(hasIds ? [passage([], "risk")] : []),
        passage(spelled(`${subject} ${thing}`)),
        ...columns.map((column) => cellUnder(random, column)),
      ]),
    );
  return { kind: "table", rows: [row(names.map((name) => passage(spelled(name)))), ...body] };
}

export function planBlock(random: Random): Block {
  return random.pick([
    () => planList(random, true),
    () => planList(random, false, "requirement"),
    () => planTable(random),
    () => paragraph(random.several(2, 4, () => sentence(random)).flat()),
  ])();
}

export function phase(random: Random): Block[] {
  const title = random.pick(verbs) + (random.chance(0.7) ? ` ${component(random)}` : "");
  const blocks: Block[] = [heading(2, spelled(title), "phase")];
  const goal = sentence(random);
  blocks.push(paragraph(goal));
  if (random.chance(0.4)) blocks.push(paragraph(lookAlike(random, goal)));
  if (random.chance(0.7)) {
    blocks.push(paragraph([{ text: "Owner:", markup: "strong" }, { text: "TBD" }]));
  }
  for (const topic of random.shuffled(topics).slice(0, random.between(0, 2))) {
    blocks.push(heading(3, spelled(topic), "outline"), planBlock(random));
  }
  if (random.chance(0.8))
    blocks.push(heading(3, spelled("Tasks")), planList(random, false, "task"));
  return blocks;
}

/** The places where a section can start without cutting a subsection from its heading. */
export function sectionBreaks(blocks: Block[], level: number): number[] {
  const starts = blocks.flatMap((block, index) =>
    index > 0 && block.kind === "heading" && block.level <= level ? [index] : [],
  );
  return [...starts, blocks.length];
}

/** Mixes phases and twin paragraphs into `blocks`. */
export function withPlan(random: Random, blocks: Block[]): Block[] {
  const result = [...blocks];
  for (const phaseBlocks of random.several(2, 4, () => phase(random))) {
    result.splice(random.pick(sectionBreaks(result, 2)), 0, ...phaseBlocks);
  }
  for (const original of random.several(1, 3, () => random.pick(ofKind(result, "paragraph")))) {
    const sectionEnd = random.pick(sectionBreaks(result, 6));
    result.splice(sectionEnd, 0, paragraph(original.words));
  }
  renumber(result);
  return tidied(result);
}
