/** Builds a document and rewrites it step by step. */
import { hasCoincidence } from "./fairness";
import { formSteps } from "./formSteps";
import { Lineage, unitsOf } from "./lineage";
import { copy, renumber, tidied } from "./model";
import { withPlan } from "./plan";
import { pickStyle, type Kind } from "./printer";
import type { Random } from "./random";
import { pickReadme } from "./readme";
import type { Draft, Step } from "./step";
import { overhaul, structureSteps } from "./structureSteps";
import { wordingSteps } from "./wordingSteps";

/** Each entry of a case's `steps` starts with one of these and a colon. */
export const stepNames = [
  ...Object.keys({ ...structureSteps, ...wordingSteps, ...formSteps }),
  "overhaul",
  "renumber",
];

/** Repeats set the odds. */
const stepGroups = [structureSteps, structureSteps, wordingSteps, wordingSteps, formSteps];

export function rewrite(random: Random, kind: Kind) {
  const readme = pickReadme(random);
  let donor = pickReadme(random);
  while (donor.name === readme.name) donor = pickReadme(random);
  const original: Draft = {
    blocks: withPlan(random, copy(readme.blocks)),
    style: pickStyle(random),
    kind,
    random,
    donor: donor.blocks,
    handled: new Set(),
  };
  const originalUnits = unitsOf(original.blocks);
  let rewritten = original;
  let lineage = new Lineage(originalUnits, unitsOf(original.blocks));
  const steps: string[] = [];

  /** Works on a copy, so that a step that declines or misleads leaves no trace. */
  function attempt(name: string, step: Step) {
    const draft = { ...rewritten, blocks: copy(rewritten.blocks) };
    draft.handled = new Set(rewritten.handled);
    const description = step(draft);
    if (description === undefined) return;
    draft.blocks = tidied(draft.blocks);
    const draftLineage = new Lineage(originalUnits, unitsOf(draft.blocks));
    if (hasCoincidence(draftLineage)) return;
    rewritten = draft;
    lineage = draftLineage;
    steps.push(`${name}: ${description}`);
  }

  const stepCount = random.between(1, 12);
  if (random.chance(0.08)) attempt("overhaul", overhaul);
  while (steps.length < stepCount) attempt(...random.pick(Object.entries(random.pick(stepGroups))));
  // Agents mostly remember to renumber. When they forget, labels repeat or have gaps.
  if (random.chance(0.8) && renumber(rewritten.blocks)) steps.push("renumber: headings and ids");
  return { name: readme.name, original, rewritten, lineage, steps };
}
