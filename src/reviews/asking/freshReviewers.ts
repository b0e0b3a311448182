import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { ledgerId } from "../../agentReviews/engine/directory";
import { messageOf, ReviewError } from "../../common/errors";
import { Signal } from "../../common/signal";
import { STORE_FORMAT } from "../../common/version";
import type { AskChoice, AskingState, Offer } from "../../contract/panel/asking";
import { hashOf } from "../../system/files/hashOf";
import { kindOfTarget } from "../../targets/targets";
import type { ReviewContext } from "../context";
import type { Ledgers } from "../findings/ledgers";
import { hasResults, newAskedFolder, recordAsked } from "./askedReviews";
import { removeAsked, removeReplaced, reviewIn } from "./askedReviews";
import { prepareOffer, wordsOf, type AskingPlatform, type Prepared } from "./offers";
import { runReview } from "./reviewCommand";

const HASHED_AT_ONCE = 50;

export interface Run {
  folder: string;
  title: string;
  progress: string;
  cancelled: AbortController;
}

/**
 * Ask Fresh Reviewers: runs the reviews that a person asks this host for, one at a time for each
 * target. Only a panel's own controls lead here. The agent's API and the page servers must not.
 */
export class FreshReviewers {
  readonly changed = new Signal();
  /** By target. */
  readonly runs = new Map<string, Run>();
  private readonly failures = new Map<string, string>();

  constructor(
    readonly ledgers: Ledgers,
    private readonly platform: AskingPlatform,
  ) {}

  stateOf(target: string): AskingState {
    const run = this.runs.get(target);
    return {
      isOffered: !this.refusal(target),
      running: run && { title: run.title, progress: run.progress },
      failure: this.failures.get(target),
    };
  }

  /** Whether this host is running the review that is kept in a folder. */
  isRunning(folder: string): boolean {
    return [...this.runs.values()].some((run) => run.folder === folder);
  }

  /** Why a target cannot have fresh reviewers. */
  refusal(target: string): ReviewError | undefined {
    if (!this.platform.trusted()) {
      const why = "Reviewers cannot be run in Restricted Mode. Trust this workspace first.";
      return new ReviewError("restricted_mode", why);
    }
    return kindOfTarget(target).isLive
      ? new ReviewError("not_a_file", "Reviewers read files. Open the app's source or its diff.")
      : undefined;
  }

  async offer(context: ReviewContext, choice: AskChoice, signal: AbortSignal): Promise<Offer> {
    this.failures.delete(context.review.target);
    this.changed.emit();
    return (await this.prepare(context, choice, signal)).offer;
  }

  /** Starts the plan that the person agreed to. If it is not the plan any more, answers with the new offer. */
  async ask(
    context: ReviewContext,
    { choice, agreed }: { choice: AskChoice; agreed: string },
    signal: AbortSignal,
  ): Promise<Offer | undefined> {
    const { target } = context.review;
    const { offer, prepared } = await this.prepare(context, choice, signal);
    if (prepared?.plan.digest !== agreed) return offer;
    if (!this.runs.has(target) && !signal.aborted) void this.run(target, prepared);
    return undefined;
  }

  cancel(target: string): void {
    const run = this.runs.get(target);
    if (!run) return;
    run.cancelled.abort();
    run.progress = "Cancelling…";
    this.changed.emit();
  }

  dispose(): void {
    for (const { cancelled } of this.runs.values()) cancelled.abort();
  }

  private async prepare(
    context: ReviewContext,
    choice: AskChoice,
    signal: AbortSignal,
  ): ReturnType<typeof prepareOffer> {
    const problem = this.refusal(context.review.target)?.message;
    return problem
      ? { offer: { kinds: [], agents: [], choice, problem } }
      : prepareOffer(context, this.platform, choice, signal);
  }

  private async run(target: string, prepared: Prepared): Promise<void> {
    const { kind, agent } = prepared;
    const run = {
      folder: newAskedFolder(),
      title: `${kind.title} by ${agent.title}`,
      progress: "Starting…",
      cancelled: new AbortController(),
    };
    const { signal } = run.cancelled;
    const fail = (error: unknown): void =>
      void this.failures.set(target, `${run.title} failed. ${messageOf(error)}`);
    this.runs.set(target, run);
    this.failures.delete(target);
    this.changed.emit();
    await this.read(target, prepared, run).catch((error: unknown) => signal.aborted || fail(error));
    await this.tidy(run).catch(fail);
    this.runs.delete(target);
    this.changed.emit();
    this.ledgers.changed.emit();
  }

  private async read(target: string, prepared: Prepared, run: Run): Promise<void> {
    const [{ project, kind, agent, plan }, { folder }] = [prepared, run];
    const { signal } = run.cancelled;
    await recordAsked(folder, {
      ...{ format: STORE_FORMAT, target, kind: kind.id, title: kind.title, agent: agent.id },
      askedAt: new Date().toISOString(),
      files: await hashesOf(plan.files.map((path) => join(project, path))),
    });
    const { assets } = this.platform;
    await runReview({ assets, project, folder, words: wordsOf(prepared), signal }, (line) => {
      if (!signal.aborted) run.progress = line;
      this.changed.emit();
    });
  }

  private async tidy({ folder, cancelled }: Run): Promise<void> {
    const review = reviewIn(folder);
    const isEmpty = !review || (cancelled.signal.aborted && !hasResults(review));
    await (isEmpty ? removeAsked(folder) : removeReplaced(folder));
    // The watcher may not have seen the last report yet, whose reviewer would show as silent.
    if (review) await this.ledgers.reload(ledgerId(review.folder));
  }
}

async function hashesOf(files: string[]): Promise<Record<string, string>> {
  const hashes: Record<string, string> = {};
  for (const [index, file] of files.entries()) {
    if (index % HASHED_AT_ONCE === 0) await setImmediate();
    hashes[file] = hashOf(file);
  }
  return hashes;
}
