/**
 * Finds the change reviews of a repository. Each has a folder such as `00012-a1b2c3`: a running
 * number, then a hash of the path of its work tree.
 */
import { basename, dirname, join } from "node:path";
import { currentAsked } from "../asked";
import { sha256 } from "../engine/copies";
import { foldersIn } from "../engine/directory";
import type { Repository } from "./repository";

/** Newest first. With `own`, only those of this work tree. */
export function foldersOf(repository: Repository, own: boolean): string[] {
  const all = foldersIn(parentOf(repository)).sort().reverse();
  return own ? all.filter(isOfWorkTree(repository)) : all;
}

export function isOfWorkTree(repository: Repository): (folder: string) => boolean {
  const suffix = workTreeSuffix(repository);
  return (folder) => folder.endsWith(suffix);
}

export function nextFolder(repository: Repository): string {
  const [last = "0"] = foldersOf(repository, false);
  const number = parseInt(basename(last), 10) + 1;
  return join(parentOf(repository), String(number).padStart(5, "0") + workTreeSuffix(repository));
}

export function hasLaterReview(folder: string): boolean {
  const mark = folder.slice(folder.lastIndexOf("-"));
  return foldersIn(dirname(folder)).some((other) => other > folder && other.endsWith(mark));
}

function parentOf(repository: Repository): string {
  return join(currentAsked() ?? repository.state, "change");
}

function workTreeSuffix(repository: Repository): string {
  return `-${sha256(repository.top).slice(0, 6)}`;
}
