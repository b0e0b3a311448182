/** Which documents a review reads, and who reads them. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import * as z from "zod/mini";
import { projectPath } from "../../contract/stored/ledger";
import { canonicalPath, isWithin } from "../../system/files/paths";
import { fromProject } from "../engine/copies";
import { ensure } from "../engine/policy";
import { walk } from "../engine/walk";

const REVIEWERS = ["rubric", "comprehension", "zoom-out", "design-critic", "readiness", "codebase"];

/** The types of document, in the order that they are written. Each may rely on those before it. */
const TYPES = [
  "BRIEF",
  "AGENT_ARCH",
  "SPEC",
  "ARCHITECTURE",
  "PLAN",
  "CODEBASE",
  "AGENTS",
  "FEATURE_SPEC",
  "FEATURE_PLAN",
  "FEATURE_TASKS",
];

interface Preset {
  documents: string[];
  reviewers: string[];
  /** Tells reviewers how much detail to expect. A complaint about anything finer is minor (P2). */
  detail: string;
}

export const PRESETS: Record<string, Preset> = {
  brief: {
    documents: ["BRIEF"],
    reviewers: ["comprehension", "zoom-out"],
    detail: "The problem, its users and the outcome. Design and requirements come later.",
  },
  "agent-arch": {
    documents: ["AGENT_ARCH"],
    reviewers: ["comprehension", "design-critic", "zoom-out"],
    detail: "Agents, their tools, limits and hand-overs. Prompts and code come later.",
  },
  architecture: {
    documents: ["ARCHITECTURE"],
    reviewers: ["design-critic", "zoom-out", "codebase"],
    detail: "Parts, boundaries, data and failure. Tasks and signatures come later.",
  },
  spec: {
    documents: ["SPEC", "ARCHITECTURE", "PLAN"],
    reviewers: ["comprehension", "readiness"],
    detail: "All that a builder needs in order to start without asking.",
  },
  init: {
    documents: ["SPEC", "ARCHITECTURE", "CODEBASE", "AGENTS"],
    reviewers: ["comprehension", "codebase"],
    detail: "A true account of the system as it is. Future work comes later.",
  },
  feature: {
    documents: ["FEATURE_SPEC", "FEATURE_PLAN"],
    reviewers: ["comprehension", "zoom-out", "design-critic", "codebase"],
    detail: "One feature's behaviour and design. Its tasks come later.",
  },
  "feature-tasks": {
    documents: ["FEATURE_TASKS"],
    reviewers: ["readiness", "codebase"],
    detail: "Tasks that can each be done and checked without a further decision.",
  },
  all: {
    documents: TYPES,
    reviewers: ["comprehension", "zoom-out"],
    detail: "Whether the documents agree and add up to the right product.",
  },
};

const document = z.object({ path: projectPath, type: z.string().check(z.regex(/^[A-Z_]+$/)) });
type PlanningDocument = z.infer<typeof document>;

export const setup = z.object({
  name: z.string(),
  documents: z.array(document),
  /** Earlier documents, which may be read and are not under review. */
  upstream: z.array(document),
  reviewers: z.array(z.string().check(z.refine((name) => REVIEWERS.includes(name)))),
  detail: z.string(),
  /**
   * The documents that were asked for but do not exist, and the reviewers that had nothing to read.
   */
  dropped: z.array(z.string()),
  /** The agent may resolve some escalated findings without a person. */
  autonomous: z.boolean(),
  /** Even a small project needs two clean rounds. */
  thorough: z.boolean(),
});
export type Setup = z.infer<typeof setup>;

interface SetupRequest extends Pick<Setup, "name" | "autonomous" | "thorough"> {
  /** The folder that its paths start from. */
  cwd: string;
  preset?: string;
  /** A path, or `TYPE=path` to say which of a preset's documents it is. */
  documents: string[];
  reviewers: string[];
}

const CODE =
  /\.([cm]?[jt]sx?|py|rb|go|rs|java|kts?|swift|c|cc|cpp|h|cs|fs|php|scala|exs?|erl|hs|ml|clj|lua|dart|zig|vue|svelte|sh|sql|r|jl)$/i;

export function setupFor(project: string, request: SetupRequest): Setup {
  const { cwd, name, autonomous, thorough } = request;
  const preset = PRESETS[request.preset ?? ""];
  const folders = [cwd, project, join(project, "docs")].flatMap((base) => [
    join(base, "features", name),
    join(base, name),
    base,
  ]);
  const named = request.documents.map((typed) => {
    const [, type, path = typed] = /^([A-Z_]+)=(.+)$/.exec(typed) ?? [];
    ensure(
      isWithin(project, canonicalPath(resolve(cwd, path))),
      "GF1",
      `${path} is outside the project, ${project}.`,
    );
    return {
      label: path,
      file: resolve(cwd, path),
      type: type ?? typeOf(path),
      renames: type !== undefined,
    };
  });
  const isReplaced = named.some(({ renames }) => !renames);
  const byPreset = (isReplaced ? [] : (preset?.documents ?? [])).filter(
    (type) => !named.some((each) => each.type === type),
  );
  const wanted = [
    ...byPreset.map((type) => ({ label: `${type}.md`, file: find(folders, type), type })),
    ...named,
  ];
  const present = (file: string | undefined, type: string): PlanningDocument[] =>
    file && isFile(file) && isWithin(project, canonicalPath(file))
      ? [{ path: fromProject(project, canonicalPath(file)), type }]
      : [];
  const found = wanted.flatMap(({ file, type }) => present(file, type));
  const documents = [...new Map(found.map((each) => [each.path, each])).values()];
  ensure(
    documents.length > 0,
    "GF1",
    `There is no document to review. None of these exists: ${wanted.map(({ label }) => label).join(", ")}.`,
  );

  const asked =
    request.reviewers.length > 0 ? request.reviewers : ["rubric", ...(preset?.reviewers ?? [])];
  const unknown = asked.filter((reviewer) => !REVIEWERS.includes(reviewer));
  ensure(
    unknown.length === 0,
    "GF1",
    `There is no reviewer called ${unknown.join(", ")}. Choose from: ${REVIEWERS.join(", ")}.`,
  );
  const reviewers = REVIEWERS.filter(
    (each) => asked.includes(each) && (each !== "codebase" || mayHaveCode(project)),
  );
  ensure(reviewers.length > 0, "GF1", "No reviewer is left, since codebase needs source code.");

  const latest = Math.max(1, ...documents.map(({ type }) => TYPES.indexOf(type)));
  const upstream = TYPES.slice(0, latest)
    .filter((type) => type !== "AGENTS" && !documents.some((each) => each.type === type))
    .flatMap((type) => present(find(folders, type), type));
  const dropped = [
    ...wanted
      .filter(({ file, type }) => present(file, type).length === 0)
      .map(({ label }) => label),
    ...asked.filter((each) => !reviewers.includes(each)),
  ];
  const detail = preset?.detail ?? "What the documents themselves set out to settle.";
  return { name, documents, upstream, reviewers, detail, dropped, autonomous, thorough };
}

function typeOf(path: string): string {
  const stem = basename(path)
    .replace(/\.\w+$/, "")
    .toUpperCase()
    .replaceAll("-", "_");
  return TYPES.includes(stem) ? stem : stem === "CLAUDE" ? "AGENTS" : "GENERAL";
}

function find(folders: string[], type: string): string | undefined {
  for (const folder of folders.filter((each) => existsSync(each) && !isFile(each))) {
    const name = readdirSync(folder)
      .sort()
      .find((each) => /\.md$/i.test(each) && typeOf(each) === type);
    if (name) return resolve(folder, name);
  }
  return undefined;
}

function isFile(path: string): boolean {
  return existsSync(path) && statSync(path).isFile();
}

/** A folder that cannot be read may hold code, so the reviewer is kept, and can say so. */
function mayHaveCode(project: string): boolean {
  const unreadable: string[] = [];
  const isHidden = (path: string): boolean => basename(path).startsWith(".");
  for (const path of walk(project, isHidden, (folder) => unreadable.push(folder)))
    if (CODE.test(path)) return true;
  return unreadable.length > 0;
}
