/**
 * The steps of a cold-read: set the scope, ask the reader, store its reply, then edit or escalate.
 */
import { basename, join } from "node:path";
import type { Isolation } from "../../contract/stored/ledger";
import { asText, keepCopy, readBytes, readInProject } from "../engine/copies";
import type { Draft } from "../engine/draft";
import {
  bullets,
  fenced,
  page,
  paths,
  plainText,
  section,
  readSkillFile,
} from "../engine/markdown";
import { ensure } from "../engine/policy";
import { openRound, roundOf, storeResult } from "../engine/rounds";
import { parseReading } from "./reading";
import type { Scope } from "./scope";
import {
  currentHash,
  phaseOf,
  READER,
  readingsOf,
  textNote,
  type ColdRead,
  type Mode,
} from "./state";

export function setScope(draft: Draft<Scope>, settings: Scope): void {
  const { review } = draft;
  const sameAge = (scope?: Scope): string =>
    JSON.stringify(scope, (key, value: unknown) => (key === "age" ? undefined : value));
  if (sameAge(review.configurations.at(-1)?.details) === sameAge(settings)) return;
  ensure(
    review.pending.length === 0,
    "EN2",
    "The scope is frozen while a reader has it. Submit that review first.",
  );
  draft.add({ type: "configured", settings });
}

export function askReader(
  draft: Draft<Scope>,
  mode: Mode,
  declared: Isolation | undefined,
  skills: string,
): void {
  const { review } = draft;
  const { name } = phaseOf(review);
  const isolation = declared ?? (mode === "degraded" ? "none" : "partial");
  ensure(
    (mode === "degraded") === (isolation === "none"),
    "CR5",
    "A review with no isolation is a self-review: its mode is degraded, and only its.",
  );
  ensure(
    name !== "escalated",
    "CR10",
    "This review is escalated, and waits for a person's answer.",
  );
  ensure(
    name !== "fixing",
    "CR9",
    "Record your edits with cold-read fixed, or escalate, before another review.",
  );
  ensure(
    name !== "passed",
    "CR11",
    "The document has passed as it is. Only an edit opens a new cycle.",
  );
  const { document } = review.settings;
  const bytes = readInProject(review.project, document);
  ensure(bytes, "CR1", `${document} does not exist any more.`);
  ensure(name !== "reading", "EN2", "The reader has not reported yet.");
  if (name === "stale") draft.add({ type: "cycle" });
  openRound(draft, {
    hash: currentHash(review),
    isolation,
    packets: { [READER]: packet(review, mode, skills) },
    files: { [document]: keepCopy(review.folder, bytes) },
    details: { mode },
  });
}

export function storeReading(draft: Draft<Scope>, verbatim: string, forRound?: number): void {
  const { review } = draft;
  const round = roundOf(review, { reviewer: READER, verbatim, round: forRound });
  const number = readingsOf(review).length + 1;
  const { score, passed, issues } = parseReading(verbatim, number === 1);
  for (const { id } of review.inState("open", "question", "noted")) {
    draft.add({ type: "moved", finding: id, state: "superseded", how: `stored review ${number}` });
  }
  storeResult(draft, {
    reviewer: READER,
    file: `reviews/${String(number).padStart(3, "0")}-${number === 1 ? "initial" : String(round.details.mode)}.md`,
    verbatim,
    details: { score, passed },
    findings: issues.map(({ location, claim, evidence, suggestion, fixable }) => ({
      location,
      claim,
      evidence,
      suggestion,
      state: passed ? "noted" : fixable ? "open" : "question",
      details: { fixable },
    })),
  });
}

export function recordEdits(draft: Draft<Scope>, text: string): void {
  const { name } = phaseOf(draft.review);
  const isAnswered = name === "unread" && draft.review.cycle > 1;
  ensure(
    name !== "escalated",
    "CR10",
    "This review is escalated, so no more edit passes count until a person answers.",
  );
  ensure(
    name === "fixing" || name === "fixed" || isAnswered,
    "CR9",
    "Edits are recorded against a stored review that did not pass, and there is none.",
  );
  ensure(
    isAnswered || currentHash(draft.review) !== draft.review.round?.hash,
    "CR9",
    "The document is as the reader saw it, so there are no edits to record. Edit it first, or escalate.",
  );
  draft.note("fixed", { text });
}

export function escalate(draft: Draft<Scope>, text: string): void {
  const { name } = phaseOf(draft.review);
  ensure(
    name === "fixing" || name === "fixed",
    "CR9",
    "Escalating needs a stored review that did not pass, and is not yet escalated.",
  );
  draft.note("escalated", { text });
}

function packet(review: ColdRead, mode: Mode, skills: string): string {
  const { project, settings, folder } = review;
  const readings = readingsOf(review);
  const shown = mode === "rehydrated" ? readings : readings.slice(-1);
  const history = shown.map(({ round, file }, index) => {
    const until = shown[index + 1]?.round.number ?? Infinity;
    const fixes = review
      .notes("fixed", textNote)
      .filter((note) => note.round >= round.number && note.round < until);
    return page(
      `### Review ${readings.length - shown.length + index + 1}`,
      fenced(asText(readBytes(join(folder, file)) ?? Buffer.from("(It was deleted.)"))),
      fixes.length > 0 &&
        `The author says that they then did this:\n\n${bullets(fixes.map(({ details }) => plainText(details.text)))}`,
    ).trimEnd();
  });
  return page(
    readSkillFile(skills, "cold-read", "prompts", "reader.md"),
    section(
      "Scope",
      `Project: ${plainText(basename(project))}. The document is meant as: ${plainText(settings.intent)}. Read it here:`,
      paths([join(project, settings.document)]),
      settings.context.length > 0
        ? "You may also read these files, and no others:"
        : "Read no other file.",
      paths(settings.context.map(({ path }) => join(project, path))),
    ),
    history.length > 0 &&
      section(
        "Earlier reviews",
        readSkillFile(skills, "cold-read", "prompts", "again.md"),
        ...history,
      ),
  );
}
