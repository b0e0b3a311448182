/** What a protocol supplies. The engine does the rest, the same way for all of them. */
import type * as z from "zod/mini";
import { ReviewError } from "../../common/errors";
import type { ProtocolName } from "../../contract/protocols";
import type { Decided } from "../../contract/panel/decided";
import type { Decision, LedgerView, Weight } from "../../contract/panel/ledgerViews";
import type { Draft } from "./draft";
import type { Finding, Review } from "./review";

export interface Next {
  say: string;
  /** The arguments of a command. Those that are `Blank` are the agent's to fill in. */
  run?: (string | Blank)[];
}

export interface Blank {
  blank: string;
}

export function blank(name: string): Blank {
  return { blank: name };
}

/** Where a review stands at this moment, with the files as they are now. */
export interface Standing {
  state: string;
  outcome: LedgerView["outcome"];
  reason: string;
  stale?: boolean;
  /** A later review has taken its place, so a host no longer shows it. */
  retired?: boolean;
  next: Next;
  decisions?: Decision[];
  summary?: string[];
  /** More fields for the command's output. */
  extra?: Record<string, unknown>;
}

export interface Policy<Settings> {
  readonly name: ProtocolName;
  readonly settings: z.ZodMiniType<Settings>;
  title(review: Review<Settings>): string;
  /** The paths, from the project, whose change can change the standing. */
  subjects(review: Review<Settings>): string[];
  standing(review: Review<Settings>): Standing;
  /** Undefined for a finding that calls for nothing more. */
  weigh(finding: Finding, review: Review<Settings>): Weight | undefined;
  /** Carries out a decision that the standing offered. */
  decide(draft: Draft<Settings>, decided: Decided): void;
  /** Adds what follows from a step by itself, such as a verdict. */
  conclude?(draft: Draft<Settings>): void;
  report(review: Review<Settings>, standing: Standing): string;
  /** Writes the files that people read, which are all made from the ledger. Answers with the report's. */
  publish(review: Review<Settings>, standing: Standing, asked: boolean): string;
}

/** A step that the rules do not allow. It changes nothing. */
export class Refusal extends ReviewError {
  constructor(
    readonly rule: string,
    readonly why: string,
  ) {
    super("refused", `${why} (rule ${rule})`);
  }
}

export function ensure(condition: unknown, rule: string, why: string): asserts condition {
  if (!condition) throw new Refusal(rule, why);
}
