/** The folders of the reviews that people have asked for. Each holds `asked.json` and one ledger. */
import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { askedFolderOf, askedRoot } from "../../agentReviews/asked";
import { directoryFolder, ledgerId, registeredLedgers } from "../../agentReviews/engine/directory";
import type { LedgerEntry } from "../../agentReviews/engine/directory";
import type { Review } from "../../agentReviews/engine/review";
import { ledgerAt } from "../../agentReviews/policies";
import { askedReview, type AskedReview } from "../../contract/stored/askedReview";
import { writeDurably } from "../../system/files/durable";
import { readJson, unlessDamaged } from "../../system/files/readJson";
import { toStoredJson } from "../../system/files/unknownFields";

const RECORD = "asked.json";
const NAME = /^[0-9a-f]{8}$/;

/** The folder is not made yet. Its name is short, since Windows limits the length of a path. */
export function newAskedFolder(): string {
  return join(askedRoot(), randomUUID().slice(0, 8));
}

export function recordAsked(folder: string, asked: AskedReview): Promise<void> {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return writeDurably(join(folder, RECORD), toStoredJson(asked));
}

export function readAsked(folder: string): AskedReview | undefined {
  return unlessDamaged(() => readJson(join(folder, RECORD), askedReview));
}

/** The newest is first. */
export function allAsked(): (AskedReview & { folder: string })[] {
  const root = askedRoot();
  return (existsSync(root) ? readdirSync(root) : [])
    .filter((name) => NAME.test(name))
    .flatMap((name) => {
      const asked = readAsked(join(root, name));
      return asked ? { ...asked, folder: join(root, name) } : [];
    })
    .sort((a, b) => b.askedAt.localeCompare(a.askedAt));
}

export function hasResults({ rounds }: Review): boolean {
  return rounds.some(({ reviewers }) => reviewers.some(({ status }) => status === "ran"));
}

export function reviewIn(folder: string): Review | undefined {
  const [entry] = ledgersIn(folder);
  return entry && unlessDamaged(() => ledgerAt(entry.protocol, entry.folder).read());
}

export async function removeAsked(folder: string): Promise<void> {
  for (const entry of ledgersIn(folder))
    await rm(join(directoryFolder(), `${ledgerId(entry.folder)}.json`), { force: true });
  await rm(folder, { recursive: true, force: true, maxRetries: 5 });
}

/**
 * A review takes the place of earlier ones of its kind and target. If none of its reviewers ran, it
 * leaves those that have results, so that a rate limit never costs the person their findings.
 */
export async function removeReplaced(folder: string): Promise<void> {
  const isRead = (at: string): boolean => {
    const review = reviewIn(at);
    return review !== undefined && hasResults(review);
  };
  const [latest, replacesAll] = [readAsked(folder), isRead(folder)];
  for (const { target, kind, askedAt, folder: earlier } of allAsked()) {
    const isEarlier = target === latest?.target && kind === latest.kind && askedAt < latest.askedAt;
    if (isEarlier && (replacesAll || !isRead(earlier))) await removeAsked(earlier);
  }
}

function ledgersIn(folder: string): LedgerEntry[] {
  return registeredLedgers().filter((entry) => askedFolderOf(entry.folder) === folder);
}
