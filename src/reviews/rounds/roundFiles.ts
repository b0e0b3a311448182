/** The files of a round: all that the person could see from its pages, as it was at the Send. */
import { createHash } from "node:crypto";
import { readFileSync, statSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { isUrl, titleOf } from "../../common/urls";
import type { StoredReview } from "../../contract/stored/storedReview";
import { revisionOf, type SourceDocument } from "../../documents/document";
import { isDocument } from "../../documents/formats/fileTypes";
import { canonicalPath, isWithin } from "../../system/files/paths";
import type { Snapshots } from "../../system/store/reviewStore";
import { sourceFileOf } from "../../targets/file/documents";
import type { ReviewContext } from "../context";

/** Each is written to the store before the agent gets the batch. */
const MAX_LINKED_PAGES = 50;
const MAX_ASSETS = 100;
const MAX_UNOPENED_BYTES = 2 ** 20;
const MAX_MEDIA_BYTES = 10 * 2 ** 20;

const TEXT_ASSET = /\.(css|m?js|json|svg|csv)$/i;
/** A path after a Markdown link's bracket, a definition's colon, or `href=`. */
const LINK = /(?:\]\(\s*<?|\]:[ \t]*<?|href=["']?)([^\s"'<>()#?:]+\.\w+)\b/gi;

export function recordFiles(
  context: ReviewContext,
  review: StoredReview,
  batchId: string,
  snapshots: Snapshots,
): void {
  const { tracker, files, pages } = context;
  const batch = review.batches.find(({ id }) => id === batchId);
  if (!batch || batch.media) return;
  const keep = (file: string, text: string, revision = revisionOf(text)): unknown =>
    snapshots.set((batch.revisions[file] = revision), text);
  const items = review.batches.flatMap(({ comments, edits }) => [...comments, ...edits]);
  const comments = [...review.comments, ...review.batches.flatMap((each) => each.comments)];
  const own = new Set([review.target, ...pages.visited, ...items.map(sourceFileOf)]);
  const read = [...own].flatMap((file) => {
    const document = isUrl(file) ? undefined : versionOf(context, file);
    if (document) keep(file, document.text, document.revision);
    for (const comment of comments.filter((each) => each.file === file && !each.origin?.file))
      if (document) comment.origin = tracker.repinned(comment, document);
    return document && isDocument(file) ? linksIn(document, file, review.root) : [];
  });
  const linked = [...new Set(read)].filter((file) => !own.has(file)).slice(0, MAX_LINKED_PAGES);
  const assets = [...files.assets].filter((file) => !own.has(file)).slice(0, MAX_ASSETS);
  batch.media = {};
  for (const file of [...linked, ...assets]) {
    const size = statSync(file, { throwIfNoEntry: false })?.size;
    const isText = (isDocument(file) || TEXT_ASSET.test(file)) && (size ?? 0) <= MAX_UNOPENED_BYTES;
    const document = isText && size !== undefined ? versionOf(context, file) : undefined;
    // A page that is linked but missing may be just what the agent is to write.
    if (document || (isDocument(file) && size === undefined)) keep(file, document?.text ?? "");
    else batch.media[file] = hashOf(file);
  }
  for (const [page, text] of pages.texts) if (isUrl(page)) keep(page, text);
}

/** A page or any other text file, as the person has it now. */
export function versionOf({ files }: ReviewContext, file: string): SourceDocument | undefined {
  return files.latestOf({ file, origin: null });
}

/** Empty for a file that is missing or cannot be read. */
export function hashOf(file: string): string {
  try {
    const { size, mtimeMs } = statSync(file);
    if (size > MAX_MEDIA_BYTES) return `${size}:${mtimeMs}`;
    return createHash("sha256").update(readFileSync(file)).digest("hex").slice(0, 24);
  } catch {
    return "";
  }
}

export function nameOf(file: string, { root }: StoredReview): string {
  return isUrl(file) ? titleOf(file) : relative(root, file).replaceAll(sep, "/");
}

/** It need not be exact: a path that is no link is only one more file to compare. */
function linksIn({ text }: SourceDocument, file: string, root: string): string[] {
  const paths = new Set(Array.from(text.matchAll(LINK), ([, path = ""]) => path));
  return [...paths].filter(isDocument).flatMap((path) => {
    try {
      const named = join(path.startsWith("/") ? root : dirname(file), decodeURIComponent(path));
      const real = canonicalPath(named);
      const isHidden = relative(dirname(file), real)
        .split(sep)
        .some((part) => part !== ".." && part.startsWith("."));
      return isWithin(root, real) && !isHidden ? real : [];
    } catch {
      return [];
    }
  });
}
