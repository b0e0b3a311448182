/** The reviews that a person can ask for, and which of them fits a target best. */
import { basename, join } from "node:path";
import type { Base } from "../../contract/stored/storedReview";
import { isDocument } from "../../documents/formats/fileTypes";
import { ReadingGit } from "../../system/processes/readingGit";
import { startOf } from "../../targets/change/base";
import type { ReviewContext } from "../context";

export interface AskKind {
  id: string;
  title: string;
  question: string;
  /** The arguments of the `doc-review` command that runs it. */
  words: string[];
}

/** More documents than this are not one plan, and too much for a reviewer to restate. */
const MAX_PLANNING_DOCUMENTS = 12;
/** The documents that goldfish has a checklist of its own for, apart from a plain plan. */
const SPECIFICATION =
  /^(brief|spec|architecture|agent[-_]arch|feature[-_](spec|plan|tasks))\.\w+$/i;
const INTENT = /plan|spec|proposal|design|retrospective|report|guide|readme/i;

const VIEWPOINTS = {
  logic: ["Logic", "Does the code do the wrong thing for some input?"],
  security: ["Security", "Can someone make the code do what it should not?"],
  concurrency: ["Concurrency", "Does it go wrong when things happen at the same time?"],
  consistency: ["Consistency", "Do the numbers, names and examples agree with each other?"],
  clarity: ["Clarity", "Can a newcomer tell what each passage means?"],
} as const;

/** The one that fits best is first. */
export async function kindsFor(
  { review: { target, base }, collection }: ReviewContext,
  project: string,
  assets: string,
): Promise<AskKind[]> {
  if (base) return changeKinds(project, base);
  const files = collection ? collection.entries.map(({ file }) => file) : [target];
  const documents = files.filter(isDocument);
  const forCode = viewpoints(target, assets, ["logic", "security", "concurrency"]);
  const forProse = viewpoints(target, assets, ["consistency", "clarity"]);
  if (documents.length === 0) return forCode;
  if (!collection) {
    const both = [coldRead(target), goldfish(documents)];
    return [...(SPECIFICATION.test(basename(target)) ? both.reverse() : both), ...forProse];
  }
  if (documents.length <= MAX_PLANNING_DOCUMENTS) forProse.unshift(goldfish(documents));
  if (documents.length === files.length) return forProse;
  return documents.length * 2 >= files.length
    ? [...forProse, ...forCode]
    : [...forCode, ...forProse];
}

function coldRead(file: string): AskKind {
  const intent = INTENT.exec(basename(file))?.[0].toLowerCase() ?? "document";
  return {
    id: "cold-read",
    title: "Cold read",
    question: "Could a newcomer act on this document?",
    words: ["cold-read", "run", file, "--intent", intent],
  };
}

function goldfish(documents: string[]): AskKind {
  return {
    id: "goldfish",
    title: "Goldfish",
    question: "Would someone with only these plans build the right thing?",
    words: [
      ...["goldfish", "run", "asked", ...documents.flatMap((file) => ["--doc", file])],
      ...["--reviewers", "rubric,comprehension,readiness"],
      // One round must not reach a verdict, which would be added to the project's decisions.
      "--thorough",
    ],
  };
}

function viewpoints(artifact: string, assets: string, ids: (keyof typeof VIEWPOINTS)[]): AskKind[] {
  return ids.map((id) => {
    const [title, question] = VIEWPOINTS[id];
    // By its bare name, a file of the project's would be taken for it.
    const charter = join(assets, "..", "skills", "viewpoint-review", "charters", `${id}.md`);
    const words = ["viewpoint", "run", artifact, "--viewpoint", id, "--charter", charter];
    return { id, title, question, words };
  });
}

/** Both read the change that the panel shows: from its start to the files as they are now. */
async function changeKinds(tree: string, base: Base): Promise<AskKind[]> {
  const since = base.commit ? ["--base", await startOf(await ReadingGit.in(tree), base)] : [];
  return [
    {
      id: "change",
      title: "Change review",
      question: "Is this change safe to merge? A riskier change gets more reviewers.",
      words: ["change", "run", ...since],
    },
    {
      id: "judgment",
      title: "Two judges",
      question: "What do two reviewers find in this change, each without the other?",
      words: ["change", "run", ...since, "--judgment"],
    },
  ];
}
