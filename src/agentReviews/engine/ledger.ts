/**
 * A ledger is the history of one review, kept in `ledger.json`. Each command that changes the
 * review adds one step to it. A step is a list of facts, such as "a round was opened" or "this
 * reviewer reported". Nothing is ever removed, and the current state is not stored:
 * `read` works it out by replaying the facts.
 */
import { existsSync, mkdirSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { ReviewError } from "../../common/errors";
import { STORE_FORMAT } from "../../common/version";
import type { Decided } from "../../contract/panel/decided";
import { ledgerFile, type LedgerFile, type Step } from "../../contract/stored/ledger";
import { renameWhenFree } from "../../system/files/busy";
import { withLock } from "../../system/files/lock";
import { isWithin } from "../../system/files/paths";
import { readJson } from "../../system/files/readJson";
import { attachUnknown, toStoredJson } from "../../system/files/unknownFields";
import { withForwardSlashes, sha256 } from "./copies";
import { registerLedger } from "./directory";
import { Draft } from "./draft";
import { ensure, type Policy } from "./policy";
import { Review } from "./review";

export function ledgerPath(folder: string): string {
  return join(folder, "ledger.json");
}

interface Request {
  /** Identifies the command. If an equal one was already stored in this round, nothing changes. */
  retry?: unknown;
  /** The revision that the caller saw. The step is refused if the review has changed since. */
  revision?: number;
  by?: Step["by"];
}

/** Reads one ledger and adds steps to it. Any process may do so, since each write takes a lock. */
export class Ledger<Settings> {
  constructor(
    readonly policy: Policy<Settings>,
    readonly folder: string,
  ) {}

  get exists(): boolean {
    return existsSync(ledgerPath(this.folder));
  }

  read(stored = this.load()): Review<Settings> {
    const { folder, policy } = this;
    const review = new Review(folder, resolve(folder, stored.project), (settings) => {
      const parsed = policy.settings.safeParse(settings);
      attachUnknown(parsed.data, settings);
      if (parsed.success) return parsed.data;
      throw new ReviewError(
        "damaged_store",
        `${ledgerPath(folder)} is damaged, and is left as it is. Repair it, or move it away.`,
      );
    });
    for (const step of stored.steps) {
      for (const fact of step.facts) review.applyFact(fact, step);
      review.finishStep(step);
    }
    return review;
  }

  /** Like `step`, but creates the ledger if there is none. For the `start` commands. */
  begin(project: string, make: (draft: Draft<Settings>) => void): Promise<Review<Settings>> {
    const route = isWithin(project, this.folder)
      ? withForwardSlashes(relative(this.folder, project))
      : project;
    const blank: LedgerFile = {
      format: STORE_FORMAT,
      protocol: this.policy.name,
      project: route,
      steps: [],
    };
    return this.commit(() => (this.exists ? this.load() : structuredClone(blank)), {}, make);
  }

  /** Stores the facts that `make` adds to the draft. If `make` throws, nothing is stored. */
  step(request: Request, make: (draft: Draft<Settings>) => void): Promise<Review<Settings>> {
    // This throws before the lock makes a folder for a review that is not there.
    if (!this.exists) this.load();
    return this.commit(() => this.load(), request, make);
  }

  /**
   * Stores a person's decision, but only one that the review offers at the revision that they saw.
   */
  decide(decided: Decided): Promise<Review<Settings>> {
    return this.step({ by: "person", revision: decided.revision }, (draft) => {
      const offered = this.policy
        .standing(draft.review)
        .decisions?.find(({ id }) => id === decided.decision);
      const choice = offered?.choices.find(({ action }) => action === decided.action);
      ensure(choice, "EN8", "That decision is not open now.");
      ensure(
        !choice.asks || decided.text.trim(),
        "EN8",
        `“${choice.label}” needs a few words with it.`,
      );
      this.policy.decide(draft, decided);
      if (!choice.isFinal) draft.step.choice = choice.label;
    });
  }

  /** Takes back a person's last decision, if nothing has been built on it. */
  undo(revision: number): Promise<Review<Settings>> {
    return withLock(this.folder, async (files) => {
      const stored = this.load();
      const last = stored.steps.findLast(({ facts }) => facts.length > 0);
      ensure(
        last?.choice && stored.steps.length === revision,
        "EN1",
        "The review has moved on since that decision, so it cannot be undone.",
      );
      [last.undone, last.facts] = [last.facts, []];
      // The empty step raises the revision, so a caller that saw the decision has to look again.
      stored.steps.push({ at: new Date().toISOString(), by: "person", facts: [] });
      await files.write(ledgerPath(this.folder), toStoredJson(stored));
      const review = this.read(stored);
      this.policy.publish(review, this.policy.standing(review), false);
      return review;
    });
  }

  /** Moves the review's folder into the archive, unless `check` throws. Returns the new path. */
  archive(check: (review: Review<Settings>) => void): Promise<string> {
    return withLock(this.folder, () => {
      check(this.read());
      const stamp = new Date().toISOString().replace(/[:.]/g, "-");
      const archive = join(this.folder, "..", "archive", `${basename(this.folder)}-${stamp}`);
      mkdirSync(dirname(archive), { recursive: true });
      renameWhenFree(this.folder, archive);
      return Promise.resolve(archive);
    });
  }

  private load(): LedgerFile {
    const stored = readJson(ledgerPath(this.folder), ledgerFile);
    if (stored?.protocol === this.policy.name && stored.steps[0]?.facts[0]?.type === "configured")
      return stored;
    if (stored)
      throw new ReviewError(
        "damaged_store",
        `${ledgerPath(this.folder)} is not a ${this.policy.name} review. Move it away.`,
      );
    throw new ReviewError(
      "no_review",
      `There is no such ${this.policy.name} review. Check the name, or run ${this.policy.name} start.`,
    );
  }

  private commit(
    load: () => LedgerFile,
    { retry, revision, by = "agent" }: Request,
    make: (draft: Draft<Settings>) => void,
  ): Promise<Review<Settings>> {
    const request = retry === undefined ? undefined : sha256(JSON.stringify(retry)).slice(0, 16);
    return withLock(this.folder, async (files) => {
      const stored = load();
      const review = this.read(stored);
      const opened = stored.steps.findLastIndex(({ facts }) =>
        facts.some(({ type }) => type === "round"),
      );
      if (
        request &&
        stored.steps.slice(Math.max(0, opened)).some((step) => step.request === request)
      )
        return review;
      ensure(
        (revision ?? review.revision) === review.revision,
        "EN1",
        `The review has moved on from revision ${revision} to ${review.revision}. Look at it again first.`,
      );
      const draft = new Draft(review, { at: new Date().toISOString(), by, request, facts: [] });
      make(draft);
      if (draft.step.facts.length > 0) {
        this.policy.conclude?.(draft);
        for (const [name, content] of draft.files)
          await files.write(join(this.folder, name), content);
        for (const change of draft.projectChanges) change();
        stored.steps.push(draft.step);
        await files.write(ledgerPath(this.folder), toStoredJson(stored));
        review.finishStep(draft.step);
      }
      this.policy.publish(review, this.policy.standing(review), false);
      registerLedger({ protocol: this.policy.name, folder: this.folder, project: review.project });
      return review;
    });
  }
}
