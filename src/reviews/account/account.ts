/** Accounts for every change since a batch was sent: it is some item's, or else it is unasked. */
import { existsSync } from "node:fs";
import { groupBy } from "../../common/groupBy";
import { isUrl } from "../../common/urls";
import type { Account, UnaskedChange } from "../../contract/agent/account";
import type { Span } from "../../contract/places";
import type { StoredBatch, StoredReview } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../../documents/document";
import { Lines } from "../../documents/lines";
import { differencesOf, type Difference } from "../../documents/matching/differences/differences";
import type { Matching } from "../../documents/matching/matching";
import { hullOf, lengthOf, slice, trim } from "../../documents/spans";
import { isMissed } from "../../feedback/verdicts";
import { sourceFileOf, type DocumentOf } from "../../targets/file/documents";
import type { Tracker } from "../places/tracker";
import { Checker } from "../rounds/checker";
import { hashOf } from "../rounds/roundFiles";
import { assign, type Claim } from "./claims";

export interface Evidence {
  review: StoredReview;
  tracker: Tracker;
  documentOf: DocumentOf;
  /** The spans of a file that hold edits which the person has saved, and not sent yet. */
  unsentIn(file: string, document: SourceDocument): Span[];
}

export function accountSince(evidence: Evidence, batch: StoredBatch): Account {
  const { review, tracker, documentOf } = evidence;
  const files = Object.entries(batch.revisions)
    .filter(([file]) => !isUrl(file))
    .map(([file, revision]) => accountForFile(evidence, batch, file, revision));
  const media = Object.entries(batch.media ?? {}).flatMap(([file, then]) => {
    const now = hashOf(file);
    return now === then ? [] : wholeFile(file, now ? "replaced" : "deleted");
  });
  const checker = new Checker(review, tracker, documentOf);
  const isDone = (item: Claim["item"]): boolean => {
    if ("feedback" in item) return files.some(({ changed }) => changed.has(item.id));
    const { verdict } = checker.judge(item, batch);
    return !isMissed(verdict) && verdict !== "unchecked";
  };
  const items = [...batch.comments, ...batch.edits];
  const done = items.filter(isDone).map(({ id }) => id);
  return {
    done,
    not_done: items.map(({ id }) => id).filter((id) => !done.includes(id)),
    unasked: [...files.flatMap(({ unasked }) => unasked), ...media],
  };
}

function accountForFile(
  evidence: Evidence,
  batch: StoredBatch,
  file: string,
  revision: string,
): { changed: Set<string>; unasked: UnaskedChange[] } {
  const { tracker, documentOf } = evidence;
  const now = documentOf({ file, origin: null });
  if (now?.revision === revision) return { changed: new Set(), unasked: [] };
  const matching = now && tracker.matching(revision, now);
  if (!matching) {
    const kind = existsSync(file) ? "replaced" : "deleted";
    // A page that is linked but not written yet is recorded as empty.
    const wasThere = now !== undefined || tracker.textOf(revision) !== "";
    return { changed: new Set(), unasked: wasThere ? [wholeFile(file, kind)] : [] };
  }
  const claims = claimsIn(evidence, batch, file, matching);
  const moved = claims.flatMap(({ item, then }) =>
    "kind" in item && item.kind === "moved" && then ? then : [],
  );
  const { changed, unowned } = assign(matching, differencesOf(matching, moved), claims);
  const own = evidence.unsentIn(file, matching.now);
  const theirs = unowned.filter(
    ({ fresh }) => !own.some(({ start, end }) => start <= fresh.end && fresh.start <= end),
  );
  return { changed, unasked: describe(file, matching, theirs) };
}

/** The items that the agent had in hand at some time since the batch was sent. */
function claimsIn(
  { review, tracker }: Evidence,
  { sentAt }: StoredBatch,
  file: string,
  { then, now }: Matching,
): Claim[] {
  return review.batches
    .filter(({ acknowledgedAt }) => acknowledgedAt === null || acknowledgedAt >= sentAt)
    .flatMap(({ comments, edits }) => [...comments, ...edits])
    .filter((item) => !item.origin || sourceFileOf(item) === file)
    .map((item) => ({
      item,
      then: tracker.find(item, then, true)?.span,
      now: tracker.find(item, now),
    }));
}

function describe(file: string, { then, now }: Matching, all: Difference[]): UnaskedChange[] {
  const groups = groupBy(all, ({ key }) => key);
  const lines = new Lines(now.text);
  const withoutMargin = (text: string, span: Span): Span =>
    lengthOf(trim(text, span)) > 0 ? trim(text, span) : span;
  return [...groups.values()]
    .map((group) => ({
      kinds: new Set(group.map(({ kind }) => kind)),
      old: withoutMargin(then.text, hullOf(group.map(({ old }) => old))),
      fresh: withoutMargin(now.text, hullOf(group.map(({ fresh }) => fresh))),
    }))
    .sort((a, b) => a.fresh.start - b.fresh.start)
    .map(({ kinds, old, fresh }) => ({
      file,
      kind: (["content", "move", "numbering"] as const).find((each) => kinds.has(each)) ?? "format",
      source: { ...lines.range(fresh), precision: "exact" },
      before: slice(then.text, old),
      after: slice(now.text, fresh),
    }));
}

function wholeFile(file: string, kind: UnaskedChange["kind"]): UnaskedChange {
  return { file, kind, source: null, before: "", after: "" };
}
