/** The change reviews of a repository. Each folder is a number, then a mark of its work tree. */
import { basename, dirname, join } from "node:path";
import { sha256 } from "../engine/copies";
import { foldersIn } from "../engine/directory";
import type { Repository } from "./repository";

/** Newest first. With `own`, only those of this work tree. */
export function foldersOf(repository: Repository, own: boolean): string[] {
  const all = foldersIn(parentOf(repository)).sort().reverse();
  return own ? all.filter((folder) => folder.endsWith(markOf(repository))) : all;
}

export function nextFolder(repository: Repository): string {
  const [last = "0"] = foldersOf(repository, false);
  const number = parseInt(basename(last), 10) + 1;
  return join(parentOf(repository), String(number).padStart(5, "0") + markOf(repository));
}

export function hasLaterReview(folder: string): boolean {
  const mark = folder.slice(folder.lastIndexOf("-"));
  return foldersIn(dirname(folder)).some((other) => other > folder && other.endsWith(mark));
}

function parentOf(repository: Repository): string {
  return join(repository.state, "change");
}

function markOf(repository: Repository): string {
  return `-${sha256(repository.top).slice(0, 6)}`;
}
