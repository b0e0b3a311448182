/** The entries that differ between two Git trees, for code that works on them without a patch. */
import { ABSENT } from "./diff";
import type { Repository } from "./repository";

export interface Entry {
  mode: string;
  blob: string;
}

/** The paths are Latin-1, which keeps the bytes of a name that is not UTF-8. */
export interface Edit {
  from: string;
  /** The same as `from`, except in a rename. */
  to: string;
  old: Entry;
  fresh: Entry;
}

export function editsBetween(
  repository: Repository,
  from: string,
  to: string,
  { findsRenames = false } = {},
): Edit[] {
  const options = [
    "-r",
    "-z",
    "--raw",
    "--ignore-submodules=none",
    findsRenames ? "-M" : "--no-renames",
  ];
  const fields = repository
    .bytes(["diff-tree", ...options, from, to])
    .toString("latin1")
    .split("\0");
  const edits: Edit[] = [];
  for (let at = 0; fields[at];) {
    const [oldMode = "", mode = "", oldBlob = "", blob = "", status = ""] =
      fields[at++]?.slice(1).split(" ") ?? [];
    const path = fields[at++] ?? "";
    edits.push({
      from: path,
      to: status.startsWith("R") ? (fields[at++] ?? "") : path,
      old: { mode: oldMode, blob: oldBlob },
      fresh: { mode, blob },
    });
  }
  return edits;
}

export function isSameEntry(a: Entry, b: Entry): boolean {
  return a.mode === b.mode && a.blob === b.blob;
}

/** The content of a text file, and none for one that is not there. Undefined for anything else. */
export function textOf(repository: Repository, { mode, blob }: Entry): Buffer | undefined {
  if (mode === ABSENT) return Buffer.alloc(0);
  const content = mode.startsWith("100") ? repository.bytes(["cat-file", "blob", blob]) : undefined;
  return content?.includes(0) ? undefined : content;
}
