/**
 * Lets a host find the ledgers. Each protocol keeps them in a different place, so every ledger is
 * also registered by a small file in `<home>/ledgers`.
 */
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import { PROTOCOLS, type ProtocolName } from "../../contract/protocols";
import { replaceFile } from "../../system/files/durable";
import { isWithin } from "../../system/files/paths";
import { isProject, repositoryOf } from "../../system/files/project";
import { jsonNamesIn, readJson } from "../../system/files/readJson";
import { reviewHome } from "../../system/store/home";
import { sha256 } from "./copies";

export const STATE_FOLDER = ".doc-review";

export interface LedgerEntry {
  protocol: ProtocolName;
  folder: string;
  project: string;
}

/**
 * Checked by hand, since every VS Code window reads these as it starts, and zod is slow to load.
 */
const entry = {
  safeParse(json: unknown): { data?: LedgerEntry } {
    const { protocol, folder, project } = Object(json) as LedgerEntry;
    const isWhole = [folder, project].every((each) => typeof each === "string");
    return isWhole && PROTOCOLS.includes(protocol) ? { data: { protocol, folder, project } } : {};
  },
};

export function directoryFolder(): string {
  return join(reviewHome(), "ledgers");
}

export function ledgerId(folder: string): string {
  return sha256(folder).slice(0, 16);
}

export function registerLedger(ledger: LedgerEntry): void {
  const file = join(directoryFolder(), `${ledgerId(ledger.folder)}.json`);
  if (existsSync(file)) return;
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    replaceFile(file, JSON.stringify(ledger), { mode: 0o600 });
  } catch {
    // A sandbox may forbid the write. A host still finds the ledgers inside its open folders.
  }
}

/**
 * The ledgers of every project that contains one of the folders, or is inside one. `watch` is
 * called with each folder that was searched.
 */
export function ledgersNear(folders: string[], watch: (folder: string) => void): LedgerEntry[] {
  if (folders.length === 0) return [];
  watch(directoryFolder());
  const isNear = ({ project }: LedgerEntry): boolean =>
    folders.some((folder) => isWithin(project, folder) || isWithin(folder, project));
  // Ledgers in the project may be unregistered: they came with a clone, or were made in a sandbox.
  const kept = folders.flatMap((folder) =>
    (["goldfish", "viewpoint"] as const).flatMap((protocol) => {
      const project = stateProject(folder) ?? folder;
      const parent = join(project, STATE_FOLDER, protocol);
      watch(parent);
      return foldersIn(parent).map((each) => ({ protocol, folder: each, project }));
    }),
  );
  return [...registeredLedgers().filter(isNear), ...kept];
}

export function registeredLedgers(): LedgerEntry[] {
  return jsonNamesIn(directoryFolder()).flatMap((id) => {
    try {
      return readJson(join(directoryFolder(), `${id}.json`), entry) ?? [];
    } catch {
      return [];
    }
  });
}

/** The folders directly under `parent` that hold a ledger. */
export function foldersIn(parent: string): string[] {
  const names = existsSync(parent) ? readdirSync(parent) : [];
  return names
    .map((name) => join(parent, name))
    .filter((folder) => existsSync(join(folder, "ledger.json")));
}

/**
 * The project that a folder's reviews belong to: its Git repository, or else the nearest folder at
 * or above it that already has a `.doc-review` folder.
 */
export function stateProject(folder: string): string | undefined {
  const repository = repositoryOf(folder);
  for (let at = folder; !repository && isProject(at) && dirname(at) !== at; at = dirname(at)) {
    if (existsSync(join(at, STATE_FOLDER))) return at;
  }
  return repository;
}
