/**
 * A receipt is a file that says exactly which content was approved. It can be made again from the
 * ledger, so a receipt that someone edited is noticed.
 */
import { join } from "node:path";
import { hasCode, ReviewError } from "../../common/errors";
import { readBytes, readCopy, sha256 } from "../engine/copies";
import { candidateTree, correctionsOf, NOTES, type Change } from "./state";

export const RECEIPT_FILE = "receipt.json";

export function receiptOf(review: Change): Record<string, unknown> | undefined {
  const verified = review.notes("verified", NOTES.verified)[0]?.details;
  if (!verified?.passed) return undefined;
  const {
    id,
    base,
    baseTree,
    initialTree,
    tier,
    lenses,
    lines,
    budget,
    paths,
    untracked,
    policy,
    judgment,
    buildsOn,
    commitTrees,
  } = review.settings;
  const corrections = correctionsOf(review);
  const content = {
    ...{ review_id: id, revision: verified.revision, outcome: "approved", judgment },
    ...{ base, base_tree: baseTree, initial_tree: initialTree, final_tree: candidateTree(review) },
    ...{
      tier,
      lenses,
      lines,
      budget,
      corrected_ids: review.inState("corrected").map((finding) => finding.id),
    },
    ...{ paths_hash: hashOf(paths), untracked_hash: hashOf(untracked), policy_hash: policy },
    fix_diff_hash: corrections.length > 0 ? hashOf(corrections.map(({ patch }) => patch)) : null,
    evidence_hash: verified.evidence,
    // A receipt of the first release has none of these, and must still match.
    ...(verified.basis && { basis: verified.basis }),
    ...(buildsOn && { builds_on: buildsOn }),
    ...(commitTrees && { commit_trees: commitTrees }),
  };
  return { ...content, hash: hashOf(content) };
}

export function receiptText(review: Change): string {
  return `${JSON.stringify(receiptOf(review), null, 2)}\n`;
}

export function assertReceipt(review: Change): void {
  const file = join(review.folder, RECEIPT_FILE);
  if (!isReceiptOf(review, readBytes(file)?.toString() ?? "")) {
    throw new ReviewError(
      "bad_receipt",
      `The receipt ${file} is missing, or does not match its ledger.`,
    );
  }
  const evidence = review.notes("verified", NOTES.verified)[0]?.details.evidence;
  if (evidence) readCopy(review.folder, evidence);
}

export function hasReceipt(review: Change): boolean {
  try {
    assertReceipt(review);
    return true;
  } catch (error) {
    if (hasCode(error, "bad_receipt", "damaged_store")) return false;
    throw error;
  }
}

/** A newer version may add fields to a receipt. They are accepted if its hash covers them. */
function isReceiptOf(review: Change, text: string): boolean {
  const expected = receiptOf(review);
  let stored: Record<string, unknown>;
  try {
    stored = { ...(JSON.parse(text) as object) };
  } catch {
    return false;
  }
  const { hash, ...content } = stored;
  const isAsExpected = ([key, value]: [string, unknown]): boolean =>
    key === "hash" || JSON.stringify(content[key]) === JSON.stringify(value);
  return !!expected && hash === hashOf(content) && Object.entries(expected).every(isAsExpected);
}

function hashOf(value: unknown): string {
  return sha256(JSON.stringify(value));
}
