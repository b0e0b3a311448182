/** The temporary folders in which reviewers run: empty, or with a read-only copy of the project. */
import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { isSecret } from "../../src/common/hiddenPaths";
import { cannotWrite } from "../../src/system/files/durable";
import { startProgram } from "../../src/system/processes/run";
import type { Inputs, ProjectFiles } from "./runner";
import { writeCopy } from "./writeCopy";

/** Below the working directory, so that no agent takes a file in it for its own settings. */
export const COPY_FOLDER = "project";
export const MAX_COPIED_FILE_BYTES = 2 ** 20;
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
  private copy?: { round: number; folder: Promise<string> };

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
  folderFor(round: number, { copy }: Inputs): Promise<string> {
    if (!copy) return this.newFolder();
    if (this.copy?.round !== round) this.copy = { round, folder: this.newFolder(copy()) };
    return this.copy.folder;
  }

  private async newFolder(files?: ProjectFiles): Promise<string> {
    const folder = mkdtempSync(join(this.root, "in-"));
    if (files) await writeCopy(join(folder, COPY_FOLDER), files);
    return folder;
  }
}
