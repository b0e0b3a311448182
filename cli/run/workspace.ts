/** The temporary folders in which reviewers run: empty, or with a read-only copy of the project. */
import { mkdirSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { hasCode, ReviewError } from "../../src/common/errors";
import { isSecret } from "../../src/common/hiddenPaths";
import { projectPath } from "../../src/contract/stored/ledger";
import { cannotWrite } from "../../src/system/files/durable";
import { startProgram } from "../../src/system/processes/run";
import type { Inputs, ProjectFile } from "./runner";

/** Below the working directory, so that no agent takes a file in it for its own settings. */
export const COPY_FOLDER = "project";
export const MAX_COPIED_FILE_BYTES = 2 ** 20;
const MAX_COPY_MB = 500;
/** Waits until its input closes, which the system sees to however we end. */
const REMOVER =
  "process.stdin.resume().on('end', () => fs.rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 20 }))";

const FOR_AGENTS =
  /(^|\/)((agents|claude|gemini)(\.\w+)?\.md$|\.(cursorrules|mcp\.json)$|\.(agents|claude|codex|copilot|cursor|doc-review|gemini)\/|\.github\/(copilot|agents|hooks|instructions|prompts|skills)\b)/i;

export function mayBeCopied(path: string): boolean {
  return !FOR_AGENTS.test(path) && !isSecret(path.split("/"), false);
}

export class Workspace {
  private readonly root: string;
  private readonly remover: ReturnType<typeof startProgram>;
  private copy?: { round: number; folder: string };

  constructor() {
    try {
      this.root = mkdtempSync(join(tmpdir(), "doc-review-reviewers-"));
    } catch (error) {
      throw cannotWrite(tmpdir(), error);
    }
    // Another process removes it: that can take a second, and must happen after a kill too.
    this.remover = startProgram(process.execPath, ["-e", REMOVER, this.root], {
      ...{ detached: true, cwd: tmpdir(), stdio: ["pipe", "ignore", "ignore"] },
      env: { ...process.env, ELECTRON_RUN_AS_NODE: "1" },
    });
  }

  remove(): void {
    this.remover.stdin?.end();
    this.remover.unref();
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
    try {
      writeFileSync(file, content, { mode: 0o444, flag: "wx" });
    } catch (error) {
      // Two names that differ only in letter case are one file on macOS and Windows.
      if (!hasCode(error, "EEXIST")) throw cannotWrite(file, error);
    }
  }
}
