import type { Span } from "../../contract/places";
import type { SourceDocument } from "../../documents/document";
import { withResults } from "../../documents/splice/splice";
import type { ReviewStore } from "../../system/store/reviewStore";
import { readingOnce } from "../../targets/file/documents";
import type { Accounted } from "../agent/reviewApi";
import { batchById } from "../batches";
import { Tracker } from "../places/tracker";
import { Saves, unsentIn } from "../saving/saves";
import { accountSince } from "./account";

/** Reads only the store and the files, so it needs no host. Undefined if nothing was ever sent. */
export function storedAccount(store: ReviewStore, batchId?: string): Accounted["account"] {
  const review = store.read();
  const batch = batchId === undefined ? review.batches.at(-1) : batchById(review, batchId);
  if (!batch) return undefined;
  const savedIn = (file: string, document: SourceDocument): Span[] => {
    const ours = unsentIn(review, file).map(({ id }) => id);
    const layers = new Saves(store).layersOf(review, file, document, { fromBuffer: false, ours });
    return withResults(layers.splices).map(([, span]) => span);
  };
  const tracker = new Tracker((revision) => store.snapshot(revision));
  const evidence = { review, tracker, documentOf: readingOnce(), unsentIn: savedIn };
  const isWithAgent = batch.deliveredAt !== null && batch.acknowledgedAt === null;
  return { batchId: batch.id, isWithAgent, ...accountSince(evidence, batch) };
}
