/**
 * Checks the arguments of `viewpoint start` and turns them into settings. Nothing is written here.
 */
import { accessSync, constants, existsSync, statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { canonicalPath, isWithin } from "../../system/files/paths";
import { readBytes, sha256, fromProject } from "../engine/copies";
import { STATE_FOLDER, stateProject } from "../engine/directory";
import { ensure } from "../engine/policy";
import { ignoredIn } from "./gitFiles";
import type { ViewpointSettings } from "./state";

/** A charter is the text that tells the reviewer what to look for. It must have these parts. */
const CHARTER_PARTS = {
  "a name": /\bname\b|^#+ \S/im,
  "what is examined": /\bexamin/i,
  "what is ignored": /\bignor/i,
  ownership: /\bown(s|ed|er|ership)\b/i,
};

interface Located {
  project: string;
  artifact: string;
  /** The path of a review's folder, without the name of the viewpoint at its end. */
  prefix: string;
}

export function locateArtifact(typed: string, cwd: string): Located {
  ensure(
    !/^([a-z][a-z+]+:\/\/|[\w.-]+@[\w.-]+:)/i.test(typed),
    "VP1",
    `${typed} is remote. Only a local file or directory can be repaired and restored.`,
  );
  const path = canonicalPath(resolve(cwd, typed));
  const isDirectory = existsSync(path) && statSync(path).isDirectory();
  const project =
    stateProject(isDirectory ? path : dirname(path)) ?? (isWithin(cwd, path) ? cwd : dirname(path));
  const artifact = fromProject(project, path);
  const readable =
    artifact
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(-40)
      .replace(/^-|-$/g, "") || "project";
  return {
    project,
    artifact,
    prefix: join(
      project,
      STATE_FOLDER,
      "viewpoint",
      `${readable}-${sha256(artifact).slice(0, 6)}.`,
    ),
  };
}

export function oneViewpoint(given: readonly string[]): string {
  const [name = "", another] = given
    .flatMap((each) => each.split(/[,;+&/]|\band\b/))
    .map((each) => each.trim().toLowerCase());
  ensure(
    name && another === undefined,
    "VP1",
    "A review takes exactly one --viewpoint. Run another review for each further one.",
  );
  ensure(
    /^[\p{L}\p{N}][\p{L}\p{N} _-]{0,39}$/u.test(name),
    "VP1",
    "A viewpoint's name is up to 40 letters, digits, spaces and hyphens.",
  );
  return name.replace(/\s+/g, "-");
}

export function settingsFor(
  { project, artifact }: Located,
  request: Pick<ViewpointSettings, "viewpoint" | "checks" | "budget"> & {
    charter?: string;
    report?: string;
  },
): ViewpointSettings {
  const { viewpoint, checks, budget, charter = "" } = request;
  const path = join(project, artifact);
  ensure(existsSync(path), "VP1", `${path} does not exist.`);
  ensure(
    isWritable(path) && isWritable(project),
    "VP1",
    `${path} cannot be written, so it cannot be repaired.`,
  );
  const missing = Object.entries(CHARTER_PARTS).filter(([, pattern]) => !pattern.test(charter));
  ensure(
    missing.length === 0,
    "VP3",
    `A cycle needs a --charter file, and it must give ${missing.map(([part]) => part).join(", ")}.`,
  );
  // The report goes beside the artifact. If that is the whole project, it goes in our state folder.
  const beside = `${artifact === "." ? `${STATE_FOLDER}/project` : artifact}.${viewpoint}-review.md`;
  const report = canonicalPath(request.report ?? join(project, beside));
  const isApart = !isWithin(path, report) || isWithin(join(project, STATE_FOLDER), report);
  ensure(
    isWithin(project, report) && isApart && /\.md$/i.test(report),
    "VP1",
    "The --report must be a Markdown file in the project, outside the artifact.",
  );
  ensure(
    isFreeForReport(report),
    "VP1",
    `${report} exists and is not a review's report. Name another --report.`,
  );
  const ignored = statSync(path).isDirectory() ? ignoredIn(path) : [];
  return {
    artifact,
    viewpoint,
    charter,
    checks,
    budget,
    report: fromProject(project, report),
    ignored,
  };
}

/** A report may overwrite an earlier report, but no other file. */
export function isFreeForReport(file: string): boolean {
  const text = readBytes(file)?.toString();
  return text === undefined || /^# .+ review of .+\s+\*\*Verdict: /.test(text);
}

/** Also checks the file's mode, because `accessSync` lets root write anything. */
function isWritable(path: string): boolean {
  try {
    accessSync(path, constants.W_OK);
    return (statSync(path).mode & 0o222) !== 0;
  } catch {
    return false;
  }
}
