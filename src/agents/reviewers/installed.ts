/** Finds the agents whose command can run a reviewer. Each command has its agent's id for a name. */
import which from "which";
import { isProject } from "../../system/files/project";
import { isOutside, searchPathOutside } from "../../system/processes/searchPath";
import { agentNamed } from "../agents";

export const REVIEWING_AGENTS = ["claude", "codex", "copilot", "gemini"] as const;
export type ReviewingAgent = (typeof REVIEWING_AGENTS)[number];

export function installedReviewers(project: string): { name: ReviewingAgent; title: string }[] {
  return REVIEWING_AGENTS.filter((name) => programOf(name, project)).map((name) => ({
    name,
    title: agentNamed(name).name,
  }));
}

/** Never a program of the project's, which could then review itself. */
export function programOf(name: ReviewingAgent, project: string): string | undefined {
  const searched = reviewersPath(project);
  // On Windows, `which` also looks in the working directory.
  const found = searched && which.sync(name, { path: searched, all: true, nothrow: true });
  return (found || []).find((program) => isOutside([project].filter(isProject), program));
}

/** A file may lie directly in the home folder, where agents are usually installed. */
export function reviewersPath(project: string): string {
  return searchPathOutside([project].filter(isProject));
}
