/** The temporary folders in which reviewers run: empty, or with a read-only copy of the project. */
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { ReviewError } from "../../src/common/errors";
import { isSecret } from "../../src/common/hiddenPaths";
import { projectPath } from "../../src/contract/stored/ledger";
import { cannotWrite } from "../../src/system/files/durable";
import type { Inputs, ProjectFile } from "./runner";

/** Below the working directory, so that no agent takes a file in it for its own settings. */
export const COPY_FOLDER = "project";
export const MAX_COPIED_FILE_BYTES = 2 ** 20;
const MAX_COPY_MB = 500;
const PREFIX = "doc-review-reviewers-";

const FOR_AGENTS =
  /(^|\/)((agents|claude|gemini)(\.\w+)?\.md$|\.(cursorrules|mcp\.json)$|\.(agents|claude|codex|copilot|cursor|doc-review|gemini)\/|\.github\/(copilot|agents|hooks|instructions|prompts|skills)\b)/i;

export function mayBeCopied(path: string): boolean {
  return !FOR_AGENTS.test(path) && !isSecret(path.split("/"), false);
}

export class Workspace {
  readonly root: string;
  private copy?: { round: number; folder: string };

  constructor() {
    try {
      this.root = mkdtempSync(join(tmpdir(), PREFIX));
    } catch (error) {
      throw cannotWrite(tmpdir(), error);
    }
  }

  /** The reviewers of one round share one copy, since none of them can write. */
  folderFor(round: number, { copy }: Inputs): string {
    if (copy && this.copy?.round === round) return this.copy.folder;
    const folder = mkdtempSync(join(this.root, "in-"));
    if (copy) {
      writeCopy(join(folder, COPY_FOLDER), copy());
      this.copy = { round, folder };
    }
    return folder;
  }
}

/** `root` may come from a file that a clone brought, so only a folder of ours is removed. */
export function removeWorkspace(root: string): void {
  if (basename(root).startsWith(PREFIX) && join(tmpdir(), basename(root)) === root)
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
}

function writeCopy(folder: string, files: Iterable<ProjectFile>): void {
  const made = new Set<string>();
  let bytes = 0;
  mkdirSync(folder);
  for (const [path, content] of files) {
    if (!projectPath.safeParse(path).success) continue;
    if ((bytes += content.length) > MAX_COPY_MB * 2 ** 20)
      throw new ReviewError(
        "too_large",
        `The files to copy are over the limit of ${MAX_COPY_MB} MB.`,
      );
    const file = join(folder, path);
    if (!made.has(dirname(file))) mkdirSync(dirname(file), { recursive: true });
    made.add(dirname(file));
    // Two names that differ only in letter case are one file on macOS and Windows.
    if (!existsSync(file)) writeFileSync(file, content, { mode: 0o444 });
  }
}
