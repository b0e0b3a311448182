/**
 * The artifact is the file or folder under review. This takes snapshots of it, and restores them.
 */
import { isUtf8 } from "node:buffer";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmdirSync,
  rmSync,
  symlinkSync,
} from "node:fs";
import { dirname, join, posix, relative } from "node:path";
import { createTwoFilesPatch } from "diff";
import * as z from "zod/mini";
import { ReviewError } from "../../common/errors";
import { projectPath } from "../../contract/stored/ledger";
import { replaceFile } from "../../system/files/durable";
import { expectSlowWork } from "../../system/files/lockRenewal";
import { canonicalPath } from "../../system/files/paths";
import { asText, hashOf, keepCopy, readBytes, readCopy, sha256 } from "../engine/copies";
import { walk } from "../engine/walk";
import { ignoredIn } from "./gitFiles";

const MAX_FILES = 5000;

/** Each file, by its path from the project. The content of a link is the path that it points to. */
const snapshot = z.record(
  projectPath,
  z.object({ hash: z.string().check(z.regex(/^\w+$/)), mode: z.number(), link: z.boolean() }),
);
export type Snapshot = z.infer<typeof snapshot>;

export class Artifact {
  /**
   * `ignored` is what Git ignored at the start. It stays left out, even if a fix edits .gitignore.
   */
  constructor(
    private readonly project: string,
    private readonly path: string,
    private readonly folder: string,
    private readonly ignored: readonly string[],
  ) {}

  get hash(): string {
    return hashOfSnapshot(this.read(sha256));
  }

  /**
   * Stores a snapshot, which `load` reads back by its id. The files of `also` are included even if
   * Git ignores them by now.
   */
  keep(also: Snapshot = {}): { id: string; snapshot: Snapshot; hash: string } {
    const taken = this.read((content) => keepCopy(this.folder, content), Object.keys(also));
    return { id: this.store(taken), snapshot: taken, hash: hashOfSnapshot(taken) };
  }

  /** Its files, by their paths from the project. */
  paths(): string[] {
    const root = join(this.project, this.path);
    const stats = this.isOwn(this.path) ? lstatSync(root, { throwIfNoEntry: false }) : undefined;
    const paths: string[] = stats && !stats.isDirectory() ? [this.path] : [];
    if (stats?.isDirectory()) {
      expectSlowWork();
      const skipped = new Set([...this.ignored, ...ignoredIn(root)]);
      for (const path of walk(root, (each) => skipped.has(each))) {
        if (paths.push(posix.join(this.path, path)) > MAX_FILES) {
          throw new ReviewError(
            "too_large",
            `${root} has more than the limit of ${MAX_FILES} files. Review a part of it.`,
          );
        }
      }
    }
    return paths;
  }

  store(taken: Snapshot): string {
    return keepCopy(this.folder, JSON.stringify(taken));
  }

  load(id: string): Snapshot {
    return snapshot.parse(JSON.parse(readCopy(this.folder, id).toString()));
  }

  /** `now` must be a stored snapshot, so that whatever this overwrites can be recovered. */
  restore(wanted: Snapshot, now: Snapshot): void {
    expectSlowWork();
    const changed = differences(now, wanted);
    // Read every copy first, so that a damaged one stops us before any file is changed.
    const contents = new Map(
      changed.map((path) => [path, wanted[path] && readCopy(this.folder, wanted[path].hash)]),
    );
    for (const path of changed) if (now[path]) this.assertNoNewText(path, now);
    for (const path of changed.filter(
      (each) => now[each] && (now[each].link || wanted[each]?.link !== false),
    )) {
      rmSync(this.inside(path));
      this.prune(posix.dirname(path));
    }
    for (const [path, content] of contents) {
      const entry = wanted[path];
      if (!entry || !content) continue;
      const file = this.inside(path);
      mkdirSync(dirname(file), { recursive: true });
      // A link that `now` does not list would take the write elsewhere.
      if (lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(file);
      if (entry.link) symlinkSync(content.toString(), file);
      else {
        const isWanted = (): boolean => {
          this.assertNoNewText(path, now);
          return true;
        };
        replaceFile(file, content, { isWanted });
        chmodSync(file, entry.mode);
      }
    }
  }

  patch(from: Snapshot, to: Snapshot): string {
    expectSlowWork();
    const patches = differences(from, to).map((path) => {
      const [old, fresh] = [from[path], to[path]].map((entry) =>
        entry ? readCopy(this.folder, entry.hash) : Buffer.alloc(0),
      ) as [Buffer, Buffer];
      if ([old, fresh].some((bytes) => bytes.includes(0) || !isUtf8(bytes))) {
        return `Binary file ${path} differs${to[path] ? `, and is kept as copies/${to[path].hash}` : ""}\n`;
      }
      return createTwoFilesPatch(
        from[path] ? `a/${path}` : "/dev/null",
        to[path] ? `b/${path}` : "/dev/null",
        asText(old),
        asText(fresh),
      );
    });
    return patches.join("");
  }

  holds(path: string): boolean {
    return this.path === "." || path === this.path || path.startsWith(`${this.path}/`);
  }

  /** Snapshots never follow a link or enter `.git`, so a path that does was put there by someone. */
  private isOwn(path: string): boolean {
    const folder = join(canonicalPath(this.project), posix.dirname(path));
    return (
      this.holds(path) &&
      !/(^|[/\\])\.git[/\\]/i.test(path) &&
      relative(folder, canonicalPath(folder)) === ""
    );
  }

  private read(name: (content: Uint8Array) => string, also: string[] = []): Snapshot {
    const paths = this.paths();
    const listed = new Set(paths);
    const isUnlisted = (path: string): boolean =>
      !listed.has(path) &&
      this.isOwn(path) &&
      existsSync(join(this.project, path)) &&
      // Where letter case is ignored, a file that was renamed also exists by its old name.
      readdirSync(dirname(join(this.project, path))).includes(posix.basename(path)) &&
      !lstatSync(join(this.project, path)).isDirectory();
    return Object.fromEntries(
      [...paths, ...also.filter(isUnlisted)].map((path) => {
        const file = join(this.project, path);
        const own = lstatSync(file);
        const link = own.isSymbolicLink();
        const content = link
          ? Buffer.from(readlinkSync(file))
          : (readBytes(file) ?? Buffer.alloc(0));
        return [path, { hash: name(content), mode: link ? 0 : own.mode & 0o777, link }];
      }),
    );
  }

  /** What was saved after the snapshot has no copy, so it must not be overwritten. */
  private assertNoNewText(path: string, known: Snapshot): void {
    const file = this.inside(path);
    if (!existsSync(file) || !lstatSync(file).isFile()) return;
    if (sha256(readBytes(file) ?? "") === known[path]?.hash) return;
    throw new ReviewError("changed_meanwhile", `${file} was saved just now. Try again.`);
  }

  private inside(path: string): string {
    if (this.isOwn(path)) return join(this.project, path);
    throw new ReviewError(
      "damaged_store",
      `A snapshot names ${path}, which is outside the artifact.`,
    );
  }

  /** Removes the folders that a removed file leaves empty. */
  private prune(folder: string): void {
    if (folder === this.path || !this.holds(folder)) return;
    try {
      rmdirSync(join(this.project, folder));
    } catch {
      return;
    }
    this.prune(posix.dirname(folder));
  }
}

export function differences(a: Snapshot, b: Snapshot): string[] {
  return [...new Set([...Object.keys(a), ...Object.keys(b)])].filter(
    (path) => JSON.stringify(a[path]) !== JSON.stringify(b[path]),
  );
}

function hashOfSnapshot(taken: Snapshot): string {
  return hashOf(
    Object.fromEntries(Object.entries(taken).map(([path, entry]) => [path, JSON.stringify(entry)])),
  );
}
