import { ReviewError } from "../src/contract/errors";
import type { StoredReview } from "../src/contract/storedReview";
import { quoteTarget } from "../src/review/commands";
import { readReview } from "../src/store/readReview";
import { listHosts, readTarget, reviewFolder } from "../src/store/registry";
import type { HostRecord, TargetRecord } from "../src/store/registry";
import { callHost } from "./hostClient";

export interface FoundReview {
  record: TargetRecord;
  review: StoredReview;
}

export function findReview(target: string): FoundReview | undefined {
  const record = readTarget(target);
  const review = record && readReview(reviewFolder(record));
  return record && review && { record, review };
}

export function neverOpened(typed: string): ReviewError {
  return new ReviewError(
    "no_review",
    `There is no review of ${typed}. Check the path, or open it with: doc-review ${quoteTarget(typed)}`,
  );
}

export interface RunningHost {
  host: HostRecord;
  listening: boolean;
}

/** A running host for the review's store. Windows with no folder share one, so the opener leads. */
export async function runningHost(record: TargetRecord): Promise<RunningHost | undefined> {
  const hosts = listHosts()
    .filter((host) => host.store === record.store)
    .sort((a, b) => Number(b.id === record.hostId) - Number(a.id === record.hostId));
  for (const host of hosts) {
    const answer = await callHost(host, "ping", { target: record.target });
    if (answer) return { host, listening: answer.listening };
  }
  return undefined;
}
