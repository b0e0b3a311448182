/** Lists what differs between two Git trees. */
import type { Repository } from "./repository";

export interface ChangedFile {
  /** One path, or the old and the new one of a rename. */
  paths: string[];
  /** Git's modes before and after. `000000` is a file that is not there. */
  modes: [string, string];
  /** Git's id for the new content, or for the old content of a deleted file. */
  blob: string;
  binary: boolean;
  /** Additions plus deletions. */
  lines: number;
  /**
   * The patch of a text file that `.gitattributes` marks as binary, which a normal diff leaves out.
   */
  hidden?: string;
}

export const ABSENT = "000000";
const NAMED_PATHS = 10;
const MAX_CONFLICT_LINES = 1000;
const PATCH = [
  "-c",
  "core.quotePath=false",
  "diff-tree",
  "-r",
  "-M",
  "-p",
  "--ignore-submodules=none",
];
/** Known by name alone, since a mark inside a file is for its author to write. */
const GENERATED =
  /(^|\/)(testdata\/golden\/|([^/]+\.lock|package-lock\.json|npm-shrinkwrap\.json|packages\.lock\.json|pnpm-lock\.yaml|go\.sum)$)/;

export function changedFiles(repository: Repository, from: string, to: string): ChangedFile[] {
  const fields = repository
    .run([
      "diff-tree",
      "-r",
      "-M",
      "-z",
      "--raw",
      "--numstat",
      "--ignore-submodules=none",
      from,
      to,
    ])
    .split("\0");
  const files: ChangedFile[] = [];
  let at = 0;
  while (fields[at]?.startsWith(":")) {
    const [old = "", fresh = "", oldBlob = "", blob = "", status = ""] =
      fields[at++]?.slice(1).split(" ") ?? [];
    const paths = fields.slice(at, (at += status.startsWith("R") ? 2 : 1));
    files.push({
      paths,
      modes: [old, fresh],
      blob: fresh === ABSENT ? oldBlob : blob,
      binary: false,
      lines: 0,
    });
  }
  // The counts follow in the same order. A rename's names come after its counts, as fields of their own.
  for (const file of files) {
    const [added, deleted] = fields[at]?.split("\t") ?? [];
    at += file.paths.length === 2 ? 3 : 1;
    file.binary = added === "-";
    file.lines = file.binary ? 0 : Number(added) + Number(deleted);
  }
  // An attribute such as -diff can call any file binary, which would hide it from its reviewers.
  for (const file of files.filter(({ binary }) => binary)) {
    const content = repository.bytes(["cat-file", "blob", file.blob]);
    if (content.includes(0)) continue;
    const only = ["--text", "-p", "-M", from, to, "--", ...file.paths];
    file.hidden = `${repository.run(["--literal-pathspecs", "diff-tree", "-r", ...only])}\n`;
    file.binary = false;
    file.lines = file.hidden.slice(file.hidden.indexOf("\n@@")).match(/^[+-]/gm)?.length ?? 0;
  }
  return files;
}

export function pathsOf(files: readonly ChangedFile[]): string[] {
  return [...new Set(files.flatMap(({ paths }) => paths))];
}

/** Quicker than `changedFiles`, since no content is read. */
export function changedPaths(repository: Repository, from: string, to: string): string[] {
  const args = ["diff-tree", "-r", "-z", "--name-only", "--ignore-submodules=none", from, to];
  return repository.run(args).split("\0").filter(Boolean);
}

/** The first few of some paths, for a message. */
export function named(paths: readonly string[]): string {
  const more = paths.length - NAMED_PATHS;
  return paths.slice(0, NAMED_PATHS).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export function isGenerated(path: string): boolean {
  return GENERATED.test(path);
}

/** The changed lines, without those of generated files. */
export function authoredLines(files: readonly ChangedFile[]): number {
  return files.reduce(
    (sum, { paths, lines }) => sum + (isGenerated(paths.at(-1) ?? "") ? 0 : lines),
    0,
  );
}

/** Pass `files` if you have them from `changedFiles` already. */
export function patchBetween(
  repository: Repository,
  from: string,
  to: string,
  files = changedFiles(repository, from, to),
): string {
  const hidden = files.map((file) => file.hidden ?? "");
  return `${withWholeConflicts(repository, [from, to])}\n${hidden.join("")}`;
}

export function patchOfFile(
  repository: Repository,
  from: string,
  to: string,
  file: ChangedFile,
): string {
  const paths = file.paths.map((path) => `:(literal)${path}`);
  return file.hidden ?? `${withWholeConflicts(repository, [from, to, "--", ...paths])}\n`;
}

/** The side of a conflict that was kept is no changed line, but its reviewers must see all of it. */
function withWholeConflicts(repository: Repository, args: string[]): string {
  const patch = repository.run([...PATCH, ...args]);
  return /^-<{7} ours\r?$/m.test(patch)
    ? repository.run([...PATCH, `--inter-hunk-context=${MAX_CONFLICT_LINES}`, ...args])
    : patch;
}
