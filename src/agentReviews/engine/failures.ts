/** Tells a reviewer that could not do its work from one that found nothing. */
import { join } from "node:path";
import type { Draft } from "./draft";
import { Refusal } from "./policy";
import type { Review } from "./review";

/** The reply is empty, or says that the review did not happen. */
export class FailedReply extends Refusal {}

const UNABLE = String.raw`(?:could ?n[o'’]t|can ?n[o'’]?t|can['’]t|unable to|not able to|failed to)`;
const READ = "(?:read|open|access|load|find|locate|see|view|review)";
const INPUT = "(?:patch|diff|change|documents?|files?|artifact|repository)";
const ADMISSION = new RegExp(
  String.raw`\b${UNABLE} ${READ} (?:the|this|these|your) ${INPUT}\b.{0,200}|\b${INPUT} could not be (?:read|opened|found).{0,200}`,
  "i",
);

/** Call with the prose of a reply that reports nothing. */
export function refuseAdmittedFailure(prose: string, rule: string): void {
  const [admission] = ADMISSION.exec(prose) ?? [];
  if (admission) throw new FailedReply(rule, `The reviewer did not finish. It says: ${admission}`);
}

/** Where a reviewer's first bad reply of this round is kept. */
export function refusedFile({ folder, rounds }: Review, reviewer: string): string {
  return join(folder, `round-${rounds.length}`, `${reviewer}.refused.txt`);
}

/** Records a bad reply in that file, and says whether there was one before. Undefined for a caller that counts the tries itself. */
export type NoteAttempt = ((file: string) => boolean) | undefined;

/**
 * The first bad reply throws, and the reviewer may try again. After the second, the caller marks
 * the reviewer as not run, and must store that before it reports the refusal that is returned.
 */
export function refuseOnce<Settings>(
  { review }: Draft<Settings>,
  reviewer: string,
  refusal: Refusal,
  noteAttempt: NoteAttempt,
): Refusal {
  if (!noteAttempt) throw refusal;
  const { rule, why } = refusal;
  if (!noteAttempt(refusedFile(review, reviewer)))
    throw new Refusal(rule, `${why} The reviewer gets one retry.`);
  return new Refusal(rule, `${why} That was its retry, so ${reviewer} is not-run.`);
}
