/** Asks one reviewer, with one retry, and stores what comes of it. */
import type { Draft } from "../../src/agentReviews/engine/draft";
import { readBytes } from "../../src/agentReviews/engine/copies";
import { refusedFile } from "../../src/agentReviews/engine/failures";
import type { Ledger } from "../../src/agentReviews/engine/ledger";
import { page, plainText, section } from "../../src/agentReviews/engine/markdown";
import { Refusal } from "../../src/agentReviews/engine/policy";
import type { Review } from "../../src/agentReviews/engine/review";
import { markNotRun } from "../../src/agentReviews/engine/rounds";
import { attemptFact, type Obstacle, type Run } from "../../src/agentReviews/engine/runs";
import { askAgent, type Answer, type Request } from "../../src/agents/reviewers/askAgent";
import { hasCode, messageOf } from "../../src/common/errors";
import { writeUnsynced } from "../../src/system/files/durable";
import { tell } from "../output";
import type { Call } from "../protocols/call";
import { promptFor } from "./prompt";
import type { Runner } from "./runner";
import type { Workspace } from "./workspace";

/** Codex takes no more, and few models could. */
const MAX_PROMPT_CHARACTERS = 1_000_000;
/** Asking again at once cannot cure the other causes. */
const WORTH_A_RETRY = ["failed", "timed-out"];

export interface Job<Settings> extends Pick<Request, "agent" | "model" | "seconds" | "signal"> {
  runner: Runner<Settings>;
  ledger: Ledger<Settings>;
  call: Call;
  workspace: Workspace;
}

export class Hearing<Settings> {
  private readonly round: number;

  constructor(
    private readonly job: Job<Settings>,
    private readonly review: Review<Settings>,
    private readonly reviewer: string,
  ) {
    this.round = review.rounds.length;
  }

  async hold(): Promise<void> {
    let complaint: string | undefined;
    for (let isRetry = false; ; isRetry = true) {
      const answer = await this.ask(complaint);
      const problem =
        "obstacle" in answer
          ? await this.storeObstacle(answer.obstacle, isRetry)
          : await this.storeReply(answer.reply, answer.run, isRetry);
      if (!problem) return;
      tell(`${this.reviewer}: ${problem} Asking once more.`);
      if ("reply" in answer) complaint = problem;
    }
  }

  private async ask(complaint?: string): Promise<Answer> {
    const { job, review, reviewer } = this;
    try {
      const inputs = job.runner.inputsOf(review, reviewer);
      const prompt = page(
        promptFor(review, reviewer, inputs).trimEnd(),
        section("Why an earlier reply was refused", complaint && plainText(complaint)),
      );
      if (prompt.length > MAX_PROMPT_CHARACTERS) {
        const why = `Its input has ${prompt.length} characters, and the limit is ${MAX_PROMPT_CHARACTERS}. Review less at once.`;
        return { obstacle: { cause: "too-large", why } };
      }
      const folder = await job.workspace.folderFor(this.round, inputs);
      return await askAgent({
        ...job,
        prompt,
        folder,
        project: review.project,
        readsFiles: !!inputs.copy,
      });
    } catch (error) {
      if (!hasCode(error, "too_large")) throw error;
      return { obstacle: { cause: "too-large", why: messageOf(error) } };
    }
  }

  /** Like `storeReply`, this stores nothing and returns the problem if a retry is due. */
  private async storeObstacle(obstacle: Obstacle, isRetry: boolean): Promise<string | undefined> {
    if (!isRetry && WORTH_A_RETRY.includes(obstacle.cause)) return obstacle.why;
    await this.step((draft) => draft.add(attemptFact({ reviewer: this.reviewer, obstacle })));
    return undefined;
  }

  private async storeReply(
    verbatim: string,
    run: Run,
    isRetry: boolean,
  ): Promise<string | undefined> {
    const { job, reviewer, round } = this;
    const attempt = attemptFact({ reviewer, run });
    try {
      await this.step((draft) => {
        draft.add(attempt);
        job.runner.submit(draft, { reviewer, verbatim, round }, job.call);
        // A protocol may take a reviewer's word that it failed. Here that gets a retry too.
        const failed = draft.step.facts.find((fact) => fact.type === "not-run");
        if (failed) throw new Refusal("EN2", `The reviewer did not finish. It says: ${failed.why}`);
      });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The file also counts a bad reply from before this run, so a kill buys no third try.
      const file = refusedFile(this.review, reviewer);
      const hadOne = readBytes(file) !== undefined;
      writeUnsynced(hadOne ? file.replace(/txt$/, "again.txt") : file, verbatim);
      if (!hadOne && !isRetry) return error.why;
      await this.step((draft) => {
        if (!hadOne)
          return draft.add(
            attemptFact({ reviewer, obstacle: { cause: "failed", why: error.why } }),
          );
        draft.add(attempt);
        (job.runner.giveUp ?? markNotRun)(draft, reviewer, error.why);
      });
    }
    return undefined;
  }

  /** Does nothing if the review has stopped waiting for this reviewer meanwhile. */
  private step(make: (draft: Draft<Settings>) => void): Promise<unknown> {
    const { ledger } = this.job;
    return ledger.step({}, (draft) => {
      const { review } = draft;
      if (review.rounds.length === this.round && awaited(ledger, review).includes(this.reviewer))
        make(draft);
    });
  }
}

/** A review that has ended may still list reviewers who never reported. */
export function awaited<Settings>(
  { policy }: Ledger<Settings>,
  review: Review<Settings>,
): string[] {
  const { pending } = review;
  return pending.length > 0 && policy.standing(review).outcome === "agent" ? pending : [];
}
