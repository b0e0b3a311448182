/** Chooses the folder of a document's cold-read, such as `<base>/my-project/docs--plan`. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join, posix } from "node:path";
import { hasCode } from "../../common/errors";
import { readBytes, sha256 } from "../engine/copies";
import { Refusal } from "../engine/policy";

const TEXT_EXTENSION = /\.(md|markdown|mdx|txt|text|rst|adoc)$/i;
const OWNER_FILE = ".owner";

function canonicalRoot(realPath: string, platform = process.platform): string {
  const path = platform === "win32" ? realPath.replaceAll("\\", "/") : realPath;
  return path.replace(/^[A-Z]:/, (drive) => drive.toLowerCase()).replace(/(?<=.)\/+$/, "");
}

/**
 * `document` is relative to the project, with `/`. The folder is created only if `claim` is true.
 */
export function stateFolder(
  base: string,
  project: string,
  document: string,
  claim: boolean,
): string {
  const root = canonicalRoot(project);
  const rootKey = posix.basename(root).replace(":", "") || "root";
  const documentKey = document.replace(TEXT_EXTENSION, "").replaceAll("/", "--") || document;
  return folderOwnedBy(folderOwnedBy(base, rootKey, root, claim), documentKey, document, claim);
}

/**
 * Two paths can give the same folder name, so each folder has a file that says whose it is. If the
 * name is taken, more and more of the owner's hash is added to it.
 */
function folderOwnedBy(parent: string, key: string, owner: string, claim: boolean): string {
  const hash = sha256(owner);
  const suffixes = Array.from({ length: 15 }, (_, step) => `-${hash.slice(0, 8 + step * 4)}`);
  const folders = ["", ...suffixes].map((suffix) => join(parent, key + suffix));
  const ownerOf = (folder: string): string | undefined =>
    readBytes(join(folder, OWNER_FILE))?.toString();
  const folder =
    folders.find((each) => ownerOf(each) === owner) ??
    folders.find((each) => ownerOf(each) === undefined);
  if (!folder)
    throw new Refusal(
      "CR4",
      `Every name for ${owner} in ${parent} belongs to something else. Name another --state-dir.`,
    );
  if (!claim || ownerOf(folder) === owner) return folder;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  try {
    writeFileSync(join(folder, OWNER_FILE), owner, { flag: "wx" });
    return folder;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return folderOwnedBy(parent, key, owner, claim);
    throw error;
  }
}
