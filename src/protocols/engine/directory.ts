/** Lets hosts find the ledgers, wherever their protocols keep them. */
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import { PROTOCOLS } from "../../contract/ledger";
import { replaceFile } from "../../store/durable";
import { reviewHome } from "../../store/home";
import { isProject, repositoryOf } from "../../store/project";
import { jsonNamesIn, readJson } from "../../store/readJson";
import { sha256 } from "./copies";

export const STATE_FOLDER = ".doc-review";

const entry = z.object({ protocol: z.enum(PROTOCOLS), folder: z.string(), project: z.string() });
export type LedgerEntry = z.infer<typeof entry>;

export function directoryFolder(): string {
  return join(reviewHome(), "ledgers");
}

export function ledgerId(folder: string): string {
  return sha256(folder).slice(0, 16);
}

export function announce(ledger: LedgerEntry): void {
  const file = join(directoryFolder(), `${ledgerId(ledger.folder)}.json`);
  if (existsSync(file)) return;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    replaceFile(file, JSON.stringify(ledger), 0o600);
  } catch {
    // A sandbox may forbid it. A host still finds the ledgers that are in its own folders.
  }
}

export function announced(): LedgerEntry[] {
  return jsonNamesIn(directoryFolder()).flatMap((id) => {
    try {
      return readJson(join(directoryFolder(), `${id}.json`), entry) ?? [];
    } catch {
      return [];
    }
  });
}

export function foldersIn(parent: string): string[] {
  const names = existsSync(parent) ? readdirSync(parent) : [];
  return names
    .map((name) => join(parent, name))
    .filter((folder) => existsSync(join(folder, "ledger.json")));
}

/** The project that keeps state for a folder: its repository, else the nearest that has some already. */
export function stateProject(folder: string): string | undefined {
  const repository = repositoryOf(folder);
  for (let at = folder; !repository && isProject(at) && dirname(at) !== at; at = dirname(at)) {
    if (existsSync(join(at, STATE_FOLDER))) return at;
  }
  return repository;
}
