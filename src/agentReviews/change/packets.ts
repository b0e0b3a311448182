import { join } from "node:path";
import { readCopy, sha256 } from "../engine/copies";
import type { Draft } from "../engine/draft";
import { fenced, page, paths, section, readSkillFile } from "../engine/markdown";
import type { Finding } from "../engine/review";
import { openRound } from "../engine/rounds";
import { candidateTree, correctionsOf, type ChangeSettings } from "./state";

export const CHANGE_PATCH = "change.patch";

const ONLY_THE_DIFFERENCE =
  "An earlier review approved the rest of this change, so the patch has only what differs from that.";
const PATCH_OF_COMMITS =
  'A part of the patch under a line "In commit …" is in that commit alone. A push publishes it all the same, so look for secrets in it.';

export function fixPatch(number: number): string {
  return `fix-${number}.patch`;
}

/**
 * Opens a round, and writes each reviewer's prompt. A reviewer who checks a fix is shown only the
 * findings and that fix, not the whole change.
 */
export function askReviewers(
  draft: Draft<ChangeSettings>,
  reviewers: string[],
  skills: string,
  findings?: Finding[],
): void {
  const { review } = draft;
  const { project, folder, settings } = review;
  const fixes = correctionsOf(review).length;
  const prompt = (name: string): string =>
    readSkillFile(skills, "change-review", "prompts", `${name}.md`);
  const listed = findings?.map(({ id, location, claim, evidence }) => ({
    id,
    location,
    claim,
    evidence,
  }));
  const packet = (reviewer: string): string =>
    page(
      prompt(reviewer.startsWith("judge") ? (findings ? "rejudge" : "judge") : reviewer),
      section(
        fixes > 0 ? "The fix" : "The change",
        paths([join(folder, fixes > 0 ? fixPatch(fixes) : CHANGE_PATCH)]),
      ),
      !findings && settings.buildsOn && ONLY_THE_DIFFERENCE,
      !findings && settings.commitTrees && PATCH_OF_COMMITS,
      section("The repository", paths([project])),
      listed && section("The findings", fenced(JSON.stringify(listed, null, 2), "json")),
      !findings &&
        settings.policy !== null &&
        section("The project's policy", fenced(readCopy(folder, settings.policy).toString())),
      !findings && prompt("findings"),
    );
  openRound(draft, {
    hash: sha256(candidateTree(review)),
    isolation: settings.isolation,
    packets: Object.fromEntries(reviewers.map((reviewer) => [reviewer, packet(reviewer)])),
  });
}
