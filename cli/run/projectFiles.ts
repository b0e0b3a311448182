/** The files that go into a reviewer's copy. Links are left out, since they could lead out of it. */
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Repository } from "../../src/agentReviews/change/repository";
import { walk } from "../../src/agentReviews/engine/walk";
import { listedByGit } from "../../src/agentReviews/viewpoint/gitFiles";
import { canonicalPath } from "../../src/system/files/paths";
import type { ProjectFile } from "./runner";
import { MAX_COPIED_FILE_BYTES, mayBeCopied } from "./workspace";

const BLOBS_AT_ONCE = 1000;

/** Those on disk, without what Git ignores. */
export function* workingFiles(project: string): Generator<ProjectFile> {
  const paths =
    listedByGit(project, "--cached", "--others") ??
    walk(project, (path) => posix.basename(path).startsWith("."));
  for (const path of paths) {
    const content = mayBeCopied(path) && plainFile(join(project, path));
    if (content) yield [path, content];
  }
}

/** Undefined for a link, a file behind one, a large file, and one that Git lists and is gone. */
function plainFile(file: string): Buffer | undefined {
  if (!existsSync(file) || canonicalPath(file) !== file) return undefined;
  const stats = lstatSync(file);
  return stats.isFile() && stats.size <= MAX_COPIED_FILE_BYTES ? readFileSync(file) : undefined;
}

/** Those of a Git tree, as they are stored. A checkout would run the repository's filters. */
export function* filesOfTree(repository: Repository, tree: string): Generator<ProjectFile> {
  const blobs = repository
    .run(["ls-tree", "-r", "-z", "--long", tree])
    .split("\0")
    .flatMap((entry) => {
      const [, id, size, path = ""] = /^100\d+ blob (\w+) +(\d+)\t(.*)/s.exec(entry) ?? [];
      const isCopied = id && Number(size) <= MAX_COPIED_FILE_BYTES && mayBeCopied(path);
      return isCopied ? { id, size: Number(size), path } : [];
    });
  for (let next = 0; next < blobs.length; next += BLOBS_AT_ONCE) {
    const some = blobs.slice(next, next + BLOBS_AT_ONCE);
    const input = some.map(({ id }) => `${id}\n`).join("");
    const output = repository.bytes(["cat-file", "--batch", "--buffer"], { input });
    let at = 0;
    // Each is a line about the object, its content, and a line end.
    for (const { path, size } of some) {
      const start = output.indexOf("\n", at) + 1;
      yield [path, output.subarray(start, start + size)];
      at = start + size + 1;
    }
  }
}
