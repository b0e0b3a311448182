/** The current state of a review. It is built by replaying the ledger, and is never stored. */
import type * as z from "zod/mini";
import type {
  Details,
  Fact,
  Files,
  Isolation,
  Move,
  RaisedFinding,
  Step,
} from "../../contract/stored/ledger";
import { attemptIn, type Attempt } from "./runs";

/** `run` and `obstacle` tell of the last time that doc-review asked it. */
export interface Reviewer extends Pick<Attempt, "run" | "obstacle"> {
  name: string;
  /** `not-run` means that the reviewer failed. It never counts as having found nothing. */
  status: "pending" | "ran" | "not-run";
  why?: string;
  /** The file that holds the reviewer's reply. */
  file?: string;
  details: Details;
}

/** One reading of the files by a fixed set of reviewers. */
export interface Round {
  number: number;
  cycle: number;
  /** Identifies the content that the reviewers were given. */
  hash: string;
  /** How far the reviewers were kept from the agent's own context, as the agent declared it. */
  isolation: Isolation;
  files: Files;
  details: Details;
  reviewers: Reviewer[];
}

export interface Finding extends RaisedFinding {
  round: number;
  reviewer: string;
  history: (Move & { by: Step["by"] })[];
}

/** A fact that only one protocol understands, with who added it and when. */
export interface Note<Of = Details> {
  details: Of;
  by: Step["by"];
  at: string;
  round: number;
  cycle: number;
}

export class Review<Settings = unknown> {
  /** The number of steps in the ledger. */
  revision = 0;
  /** Goes up when the review starts over, as after an edit to a document that had passed. */
  cycle = 1;
  lastStepBy?: Step["by"];
  /** The label of the last step, if that was a person's decision and can be undone. */
  lastChoice?: string;
  /** How many steps a person has taken. */
  decisionsMade = 0;
  /** The decisions that a person has undone. */
  readonly takenBack: Step[] = [];
  readonly rounds: Round[] = [];
  /** Every version of the settings, the current one last. */
  readonly configurations: Note<Settings>[] = [];
  private readonly byId = new Map<string, Finding>();
  private readonly noted = new Map<string, Note[]>();

  constructor(
    readonly folder: string,
    readonly project: string,
    private readonly readSettings: (stored: Details) => Settings,
  ) {}

  get settings(): Settings {
    return (this.configurations.at(-1) as Note<Settings>).details;
  }

  get round(): Round | undefined {
    return this.rounds.at(-1);
  }

  get roundsInCycle(): Round[] {
    return this.rounds.filter(({ cycle }) => cycle === this.cycle);
  }

  get pending(): string[] {
    return (
      this.round?.reviewers.filter(({ status }) => status === "pending").map(({ name }) => name) ??
      []
    );
  }

  get findings(): Finding[] {
    return [...this.byId.values()];
  }

  finding(id: string | undefined): Finding | undefined {
    return this.byId.get(id ?? "");
  }

  findingsOf(round: Round | undefined): Finding[] {
    return this.findings.filter((finding) => finding.round === round?.number);
  }

  inState(...states: string[]): Finding[] {
    return this.findings.filter(({ state }) => states.includes(state));
  }

  notes<Of>(kind: string, schema: z.ZodMiniType<Of>): Note<Of>[] {
    return (this.noted.get(kind) ?? []).map((note) => ({
      ...note,
      details: schema.parse(note.details),
    }));
  }

  /** Call this after all the facts of a step are applied. */
  finishStep(step: Step): void {
    const { by, facts, choice } = step;
    this.revision++;
    if (step.undone) this.takenBack.push(step);
    if (facts.length === 0) return;
    this.lastChoice = choice;
    this.lastStepBy = by;
    if (by === "person") this.decisionsMade++;
  }

  applyFact(fact: Fact, { by, at }: Pick<Step, "by" | "at">): void {
    const when = { by, at, round: this.rounds.length, cycle: this.cycle };
    const reviewer =
      "reviewer" in fact && this.round?.reviewers.find(({ name }) => name === fact.reviewer);
    switch (fact.type) {
      case "configured":
        this.configurations.push({ ...when, details: this.readSettings(fact.settings) });
        break;
      case "cycle":
        this.cycle++;
        break;
      case "round": {
        const { hash, isolation, files, details } = fact;
        const reviewers = fact.reviewers.map((name): Reviewer => ({
          name,
          status: "pending",
          details: {},
        }));
        this.rounds.push({
          number: when.round + 1,
          cycle: this.cycle,
          hash,
          isolation,
          files: { ...files },
          details,
          reviewers,
        });
        break;
      }
      case "result":
        Object.assign(reviewer || {}, { status: "ran", file: fact.file, details: fact.details });
        Object.assign(this.round?.files ?? {}, fact.files);
        for (const raised of fact.findings) {
          this.byId.set(raised.id, {
            round: when.round,
            reviewer: fact.reviewer,
            history: [],
            ...raised,
          });
        }
        break;
      case "not-run":
        Object.assign(reviewer || {}, { status: "not-run", why: fact.why });
        break;
      case "moved": {
        const finding = this.byId.get(fact.finding);
        const { state, how, why, evidence, link } = fact;
        finding?.history.push({ state, how, why, evidence, link, by });
        if (finding) finding.state = state;
        break;
      }
      case "noted":
        this.applyAttempt(attemptIn(fact));
        this.noted.set(fact.kind, [
          ...(this.noted.get(fact.kind) ?? []),
          { ...when, details: fact.details },
        ]);
    }
  }

  private applyAttempt(attempt?: Attempt): void {
    const reviewer = this.round?.reviewers.find(({ name }) => name === attempt?.reviewer);
    if (reviewer) [reviewer.run, reviewer.obstacle] = [attempt?.run, attempt?.obstacle];
  }
}
