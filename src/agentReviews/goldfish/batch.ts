/** Deals with many findings in one step. If one of them is refused, none is recorded. */
import type { Draft } from "../engine/draft";
import { Refusal } from "../engine/policy";
import {
  answer,
  link,
  LINKS,
  markApplied,
  resolveEscalation,
  type ANSWERS,
  type RESOLUTIONS,
} from "./answers";
import type { Setup } from "./presets";

/** What the author does with one finding. */
export interface Treatment {
  finding: string;
  links?: Partial<Record<(typeof LINKS)[number], string>>;
  as?: (typeof ANSWERS)[number];
  resolve?: (typeof RESOLUTIONS)[number];
  applied?: boolean;
  why?: string;
  evidence?: string;
}

export interface Batch {
  treatments: Treatment[];
  /** The entries of a file that could not be understood, by what to call them. */
  malformed?: Map<string, Refusal>;
}

export function treatAll(draft: Draft<Setup>, { treatments, malformed }: Batch, cwd: string): void {
  // The order of the entries must not matter. A duplicate folds only into a finding that is still
  // open, and limits how that one may be answered, so the links come first.
  const stages: ((treatment: Treatment) => unknown)[] = [
    ...LINKS.map(
      (how) =>
        ({ finding, links }: Treatment) =>
          links?.[how] !== undefined && link(draft, finding, how, links[how]),
    ),
    ({ finding, as: how, why, evidence }) =>
      how && answer(draft, finding, { how, why, evidence }, cwd),
    ({ finding, resolve, why }) => resolve && resolveEscalation(draft, finding, resolve, why),
    ({ finding, applied }) => applied && markApplied(draft, finding),
  ];
  const refused = new Map(malformed);
  for (const stage of stages) {
    for (const treatment of treatments) {
      try {
        if (!refused.has(treatment.finding)) stage(treatment);
      } catch (error) {
        if (!(error instanceof Refusal) || (treatments.length === 1 && !refused.size)) throw error;
        refused.set(treatment.finding, error);
      }
    }
  }
  if (refused.size > 0) throw asOneRefusal(refused);
}

/** Has a line for each reason. Its `rule` is that of the last line, with which its message ends. */
function asOneRefusal(refused: Map<string, Refusal>): Refusal {
  const byReason = new Map<string, { refusal: Refusal; names: string[] }>();
  for (const [name, refusal] of refused) {
    const same = byReason.get(refusal.message) ?? { refusal, names: [] };
    same.names.push(name);
    byReason.set(refusal.message, same);
  }
  const reasons = [...byReason.values()];
  const last = reasons.at(-1)?.refusal;
  const lines = reasons.map(
    ({ refusal, names }) =>
      `${names.join(", ")}: ${refusal === last ? refusal.why : refusal.message}`,
  );
  return new Refusal(last?.rule ?? "", ["Nothing was recorded.", ...lines].join("\n"));
}
