/** Keeps feedback with its file when the file, or a folder that it is in, is renamed. */
import { join, relative } from "node:path";
import { isUrl } from "../../common/urls";
import type { Origin, StoredReview } from "../../contract/stored/storedReview";
import { isWithin } from "../../system/files/paths";

/** Answers with the name that a path has now. */
export type Rename = (path: string) => string;

export function renaming(from: string, to: string): Rename {
  return (path) =>
    path && !isUrl(path) && isWithin(from, path) ? join(to, relative(from, path)) : path;
}

export function renameFiles(review: StoredReview, rename: Rename): void {
  const sent = review.batches.flatMap((batch) => [...batch.comments, ...batch.edits]);
  const pinned = [...review.comments, ...Object.values(review.pins), ...sent];
  const found = review.edits.flatMap((edit) => edit.found ?? []);
  const origins: Origin[] = [...pinned, ...found].flatMap(({ origin, candidates = [] }) =>
    origin ? [origin] : candidates,
  );
  for (const item of [...pinned, ...review.edits, ...origins]) item.file &&= rename(item.file);
  for (const edit of review.batches.flatMap((batch) => batch.edits)) {
    edit.attachments = edit.attachments.map(rename);
  }
  const rekeyed = <Value>(byFile: Record<string, Value>): Record<string, Value> =>
    Object.fromEntries(Object.entries(byFile).map(([file, value]) => [rename(file), value]));
  review.saves = rekeyed(review.saves);
  for (const batch of review.batches) batch.revisions = rekeyed(batch.revisions);
  review.root = rename(review.root);
}

/** Nothing of either review is dropped. */
export function mergeReviews(into: StoredReview, old: StoredReview): void {
  const union = <Item extends { id: string }>(mine: Item[], theirs: Item[]): Item[] => [
    ...new Map([...mine, ...theirs].map((item) => [item.id, item])).values(),
  ];
  Object.assign(into, {
    ...old,
    target: into.target,
    note: into.note.includes(old.note) ? into.note : `${into.note}\n\n${old.note}`.trimStart(),
    images: [...new Set([...into.images, ...old.images])],
    comments: union(into.comments, old.comments),
    edits: union(into.edits, old.edits),
    pins: { ...into.pins, ...old.pins },
    saves: { ...into.saves, ...old.saves },
    batches: union(into.batches, old.batches).sort((a, b) => a.sentAt.localeCompare(b.sentAt)),
  } satisfies StoredReview);
}
