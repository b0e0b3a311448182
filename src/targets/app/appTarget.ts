import { checkUrl } from "../../common/urls";
import { innermost } from "../../system/files/paths";
import { isProject, repositoryOf } from "../../system/files/project";
import type { TargetKind } from "../targetKind";

const BARE_HOST = /^(localhost|127\.0\.0\.1|\[::1\]):\d+(\/|$)/;

/** A route of a dev server on this machine, named by its URL and the project that serves it. */
export const appTarget: TargetKind = {
  matches: (name) => BARE_HOST.test(name) || /^[a-z]{2,}:\/\//i.test(name),
  nameOf: (typed) => checkUrl(BARE_HOST.test(typed) ? `http://${typed}` : typed),
  // A folder joins the review of one above or below it only within a repository.
  projectOf(cwd, known) {
    const repository = repositoryOf(cwd);
    if (known && repository && repositoryOf(known) === repository) return known;
    return isProject(cwd) ? cwd : "";
  },
  rootOf: ({ project }, projects) =>
    project ? (innermost(projects, project) ?? project) : (projects[0] ?? ""),
  sourceOf: () => undefined,
  isLive: true,
  icon: "globe",
};
