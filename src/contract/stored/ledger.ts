/** The format of `ledger.json`: all that has happened in one agent-run review, in order. */
import * as z from "zod/mini";
import { STORE_FORMAT } from "../../common/version";
import { PROTOCOLS } from "../protocols";

export const ISOLATIONS = ["full", "partial", "none"] as const;
export type Isolation = (typeof ISOLATIONS)[number];

/** Data that only one kind of review understands. */
const details = z.record(z.string(), z.unknown());
export type Details = z.infer<typeof details>;

export function leadsOutside(path: string): boolean {
  return /^([/\\]|[a-z]:)|(^|[/\\])\.\.([/\\]|$)/i.test(path);
}

/** A ledger may come with a clone, so a path in it cannot point outside its project. */
export const projectPath = z.string().check(z.refine((path) => !leadsOutside(path)));

/**
 * For each file (its path in the project, with `/`), the SHA-256 of its copy in the review's
 * folder.
 */
const files = z.record(projectPath, z.string().check(z.regex(/^[0-9a-f]{64}$/)));
export type Files = z.infer<typeof files>;

export interface RaisedFinding {
  id: string;
  location: string;
  claim: string;
  evidence: string;
  suggestion: string;
  severity?: string;
  state: string;
  details?: Details;
}

/**
 * Checked by hand: every command reads every finding, and `z.object` would take a tenth of its
 * time.
 */
const raised = z.custom<RaisedFinding>((value) => {
  const finding = Object(value) as RaisedFinding;
  const { id, location, claim, evidence, suggestion, state, severity = "", details = {} } = finding;
  const texts = [id, location, claim, evidence, suggestion, state, severity];
  return texts.every((text) => typeof text === "string") && details instanceof Object;
});

/** A change of a finding's state. It has no claim or severity, so nothing can change those. */
const move = z.object({
  state: z.string(),
  /** What caused it: the name of an answer, a link or a decision. */
  how: z.string(),
  why: z.optional(z.string()),
  evidence: z.optional(z.string()),
  /** Another finding. */
  link: z.optional(z.string()),
});
export type Move = z.infer<typeof move>;

const fact = z.discriminatedUnion("type", [
  z.object({ type: z.literal("configured"), settings: details }),
  z.object({ type: z.literal("cycle") }),
  z.object({
    type: z.literal("round"),
    hash: z.string(),
    /** Their names become parts of file names. */
    reviewers: z.array(projectPath),
    isolation: z.enum(ISOLATIONS),
    files,
    details,
  }),
  z.object({
    type: z.literal("result"),
    reviewer: z.string(),
    /** Where it is stored verbatim, from the review's folder. */
    file: projectPath,
    findings: z.array(raised),
    /** Copies of files that its findings are about, where the round has none. */
    files: z.optional(files),
    details,
  }),
  z.object({ type: z.literal("not-run"), reviewer: z.string(), why: z.string() }),
  z.extend(move, { type: z.literal("moved"), finding: z.string() }),
  z.object({ type: z.literal("noted"), kind: z.string(), details }),
]);
export type Fact = z.infer<typeof fact>;

const step = z.object({
  at: z.string(),
  by: z.enum(["agent", "person"]),
  /** A hash of the request, so that a retry is recognised and not added twice. */
  request: z.optional(z.string()),
  facts: z.array(fact),
  /** For a person's decision that can be undone, the label of their choice. */
  choice: z.optional(z.string()),
  /** The facts that it had until it was undone. They are not in `facts`, so no version replays them. */
  undone: z.optional(z.array(fact)),
});
export type Step = z.infer<typeof step>;

export const ledgerFile = z.object({
  format: z.literal(STORE_FORMAT),
  protocol: z.enum(PROTOCOLS),
  /**
   * The project's path. It is relative if the review is kept inside it, so the two can move
   * together.
   */
  project: z.string(),
  steps: z.array(step),
});
export type LedgerFile = z.infer<typeof ledgerFile>;
