/** The scope is what the reader may see: the document, and any other file that has a reason. */
import { statSync } from "node:fs";
import { resolve } from "node:path";
import * as z from "zod/mini";
import { projectPath } from "../../contract/stored/ledger";
import { canonicalPath, isWithin } from "../../system/files/paths";
import { askGit } from "../../system/processes/git";
import { fromProject } from "../engine/copies";
import { ensure } from "../engine/policy";

export const scope = z.object({
  document: projectPath,
  intent: z.string(),
  boundary: z.optional(projectPath),
  /** `age` records the dates that show a file to be older than the document. */
  context: z.array(
    z.object({ path: projectPath, reason: z.string(), age: z.optional(z.string()) }),
  ),
});
export type Scope = z.infer<typeof scope>;

interface ScopeRequest {
  /** The folder that its paths start from. */
  cwd: string;
  document: string;
  intent: string;
  boundary?: string;
  context: string[];
  reasons: string[];
}

const CHRONOLOGICAL =
  /chronolog|retro|post-?mortem|log\b|journal|history|timeline|minutes|report|update|adr/i;

export function filesIn({ document, context }: Scope): string[] {
  return [document, ...context.map(({ path }) => path)];
}

export function documentIn(project: string, cwd: string, typed: string, boundary?: string): string {
  const file = canonicalPath(resolve(cwd, typed));
  ensure(isWithin(project, file), "CR2", `${typed} resolves outside the project, ${project}.`);
  ensure(
    isWithin(resolve(project, boundary ?? "."), file),
    "CR2",
    `${typed} resolves outside the boundary, ${boundary}.`,
  );
  return fromProject(project, file);
}

/** The boundary is a folder that all files must be in. Once set, it can only be narrowed. */
export function scopeFor(project: string, request: ScopeRequest, earlier?: Scope): Scope {
  const { cwd, intent, context, reasons } = request;
  const boundary =
    request.boundary === undefined
      ? earlier?.boundary
      : documentIn(project, cwd, request.boundary, earlier?.boundary);
  const existing = (typed: string): string => {
    const path = documentIn(project, cwd, typed, boundary);
    ensure(
      statSync(resolve(project, path), { throwIfNoEntry: false })?.isFile(),
      "CR1",
      `${typed} is not a file.`,
    );
    return path;
  };
  const document = existing(request.document);
  const added = context.map((typed, index) => {
    const path = existing(typed);
    const reason = reasons[reasons.length === 1 ? 0 : index] ?? "";
    const isOlder = /older|chronolog/i.test(reason);
    ensure(
      isOlder || /depend|\buser/i.test(reason),
      "CR1",
      `${typed} needs a --reason that says one of: "declared dependency", "named by the user" or "older file".`,
    );
    if (!isOlder) return { path, reason };
    ensure(
      CHRONOLOGICAL.test(intent),
      "CR1",
      `An older file is context only for a chronological document, such as a retrospective, and this is a ${intent}.`,
    );
    const [own, other] = [ageOf(project, document), ageOf(project, path)];
    ensure(
      other.time < own.time,
      "CR1",
      `${typed} (${other.text}) is not older than the document (${own.text}).`,
    );
    return { path, reason, age: `${other.text}; the document: ${own.text}` };
  });
  return { document, intent, boundary, context: added };
}

function ageOf(project: string, path: string): { time: number; text: string } {
  const commits = askGit(
    project,
    "--literal-pathspecs",
    "log",
    "--follow",
    "--format=%at",
    "--",
    path,
  );
  const added = Number(commits?.trim().split("\n").at(-1)) * 1000;
  const time = added || statSync(resolve(project, path)).mtimeMs;
  return { time, text: `${added ? "added to Git" : "modified"} ${new Date(time).toISOString()}` };
}
