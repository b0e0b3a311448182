/** The files that go into a reviewer's copy. Links are left out, since they could lead out of it. */
import { existsSync, lstatSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import type { Repository } from "../../src/agentReviews/change/repository";
import { walk } from "../../src/agentReviews/engine/walk";
import { listedByGit } from "../../src/agentReviews/viewpoint/gitFiles";
import { ReviewError } from "../../src/common/errors";
import { canonicalPath } from "../../src/system/files/paths";
import type { ProjectFile } from "./runner";
import { MAX_COPIED_FILE_BYTES, mayBeCopied } from "./workspace";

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
export async function* filesOfTree(
  repository: Repository,
  tree: string,
): AsyncGenerator<ProjectFile> {
  const blobs = repository
    .run(["ls-tree", "-r", "-z", "--long", tree])
    .split("\0")
    .flatMap((entry) => {
      const [, id, size, path = ""] = /^100\d+ blob (\w+) +(\d+)\t(.*)/s.exec(entry) ?? [];
      const isCopied = id && Number(size) <= MAX_COPIED_FILE_BYTES && mayBeCopied(path);
      return isCopied ? { id, size: Number(size), path } : [];
    });
  const input = blobs.map(({ id }) => `${id}\n`).join("");
  let unread = Buffer.alloc(0);
  let done = 0;
  // With an empty format, each is a line end, the content and another line end.
  for await (const piece of repository.stream(["cat-file", "--batch=", "--buffer"], input)) {
    unread = Buffer.concat([unread, piece]);
    for (let blob = blobs[done]; blob && unread.length >= blob.size + 2; blob = blobs[++done]) {
      yield [blob.path, unread.subarray(1, blob.size + 1)];
      unread = unread.subarray(blob.size + 2);
    }
  }
  if (done < blobs.length)
    throw new ReviewError(
      "git_failed",
      `Git could not read ${blobs[done]?.path} for the reviewer.`,
    );
}
