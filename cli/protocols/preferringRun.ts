import { placeholder, type Next } from "../../src/agentReviews/engine/policy";
import type { Review } from "../../src/agentReviews/engine/review";
import { isRunning } from "../../src/agentReviews/engine/runMarker";

/** Policies name the manual steps. A review that `run` has served is led on with `run`. */
export function preferringRun(review: Review, next: Next): Next {
  const [verb, ...words] = next.run ?? [];
  if (verb !== "round" && verb !== "submit") return next;
  // The words that say which review is meant come before the verb's own options.
  const options = words.findIndex((word) =>
    /^--(?!viewpoint$)/.test(typeof word === "string" ? word : ""),
  );
  const subject = options < 0 ? words : words.slice(0, options);
  if (isRunning(review.folder))
    return {
      say: "Its reviewers are running. To see how far they are,",
      run: ["status", ...subject],
    };
  const latest = review.round?.reviewers ?? [];
  const obstacle = latest.find((each) => each.status === "pending" && each.obstacle)?.obstacle;
  const agent = review.rounds
    .slice(verb === "round" ? -1 : -2)
    .flatMap(({ reviewers }) => reviewers)
    .findLast(({ run }) => run)?.run?.agent;
  if (!agent && !obstacle) return next;
  const say = verb === "round" ? next.say : "To run the reviewers that are left,";
  return {
    say: obstacle ? `${obstacle.why}\n${say}` : say,
    run: ["run", ...subject, "--with", agent ?? placeholder("claude|codex|copilot|gemini")],
    needsShell: true,
  };
}
