/** What a verdict rests on: what doc-review saw for itself, and what the agent only claimed. */
import * as z from "zod/mini";
import { ISOLATIONS, type Isolation } from "../../contract/stored/ledger";
import type { Reviewer, Round } from "./review";

export const basis = z.object({ seen: z.array(z.string()), claimed: z.array(z.string()) });
export type Basis = z.infer<typeof basis>;

/** One that met an obstacle is shown as not run, though the rules still wait for it. */
export function shownReviewers({ reviewers }: Round): (Reviewer & { cause?: string })[] {
  return reviewers.map((reviewer) =>
    reviewer.status === "pending" && reviewer.obstacle
      ? { ...reviewer, status: "not-run", ...reviewer.obstacle }
      : reviewer,
  );
}

/** The least isolation of those who have reported. It is seen only if we ran them all. */
export function isolationOf(round: Round): { level: Isolation; isSeen: boolean } {
  const heard = round.reviewers.filter(({ status }) => status === "ran");
  const levels = heard.map(({ run }) => run?.isolation ?? round.isolation);
  return {
    level: ISOLATIONS.findLast((level) => levels.includes(level)) ?? round.isolation,
    isSeen: heard.length > 0 && heard.every(({ run }) => run),
  };
}

export function basisOfRounds(rounds: readonly Round[]): Basis {
  const [seen, claimed] = [new Set<string>(), new Set<string>()];
  for (const { reviewers, isolation } of rounds) {
    for (const { name, status, run, details } of reviewers) {
      if (status !== "ran") continue;
      if (run) {
        const how = `${name} ran in ${run.agent} on ${run.model}, with ${run.isolation} isolation.`;
        seen.add([how, ...run.gaps].join(" "));
        continue;
      }
      if (details.bound === true) seen.add(`The reply of ${name} has its packet's token.`);
      else claimed.add(`The reply of ${name} is for this content.`);
      claimed.add(`The reviewers' isolation was ${isolation}.`);
    }
  }
  return { seen: [...seen], claimed: [...claimed] };
}
