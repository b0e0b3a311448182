/** The report of a viewpoint review. */
import { join } from "node:path";
import { readBytes } from "../engine/copies";
import {
  bullets,
  fenced,
  findingList,
  page,
  plainText,
  section,
  verdictOf,
} from "../engine/markdown";
import type { Standing } from "../engine/policy";
import type { Round } from "../engine/review";
import { defectsOf, NOTES, someOf, type CheckRun, type Viewpoint } from "./state";

export function reportOf(review: Viewpoint, standing: Standing): string {
  const { artifact, viewpoint: name, charter } = review.settings;
  const cycles = review.rounds.map((round) => {
    const found =
      round.reviewers[0]?.status === "ran"
        ? `${defectsOf(review, round).length} found`
        : round.reviewers[0]?.status;
    return plainText(
      `Cycle ${round.number}: ${String(round.details.reviewer)}, ${familyOf(round)}, isolation ${round.isolation}: ${found}`,
    );
  });
  const patchIn = (file: string): string =>
    fenced(readBytes(join(review.folder, file))?.toString() ?? "", "diff");
  const patches = review.notes("closed", NOTES.closed).map(({ details }) => {
    const { finding, patch, kept, checks, left = [], written = [], unreadable = [] } = details;
    const remarks = Object.entries({
      "Not undone, since the edits may be a person's": left,
      "Written meanwhile outside the artifact, and not reviewed": written,
      "Outside the artifact, and could not be read": unreadable,
    }).map(([what, files]) => files.length > 0 && plainText(`${what}: ${someOf(files)}`));
    return page(
      `### ${finding}: ${kept ? "kept" : left.length > 0 ? "not kept" : "reverted"}`,
      plainText(review.finding(finding)?.claim ?? ""),
      patchIn(patch),
      checkList(checks),
      bullets(remarks),
    ).trimEnd();
  });
  const otherEdits = review
    .notes("edited", NOTES.edited)
    .map(({ round, details }) =>
      page(`### Other edits after cycle ${round}`, patchIn(details.patch)).trimEnd(),
    );
  return page(
    `# ${plainText(name)} review of ${plainText(artifact)}`,
    verdictOf(standing),
    section("Charter", fenced(charter)),
    section(
      "Checks at the start",
      checkList(review.notes("checked", NOTES.checked)[0]?.details.checks ?? []),
    ),
    section("Cycles", bullets(cycles)),
    section("Patches", ...patches, ...otherEdits),
    section("Questions", findingList(review.inState("question", "answered"))),
    section("Unresolved", findingList(review.inState("unresolved", "recurred", "open", "fixing"))),
    section(
      "Errors",
      bullets(
        review.rounds.flatMap(({ reviewers }) => reviewers.map(({ why }) => why && plainText(why))),
      ),
    ),
  );
}

export function familyOf({ details }: Round): string {
  return `${String(details.family)}${details.sameFamily ? " (same-family)" : ""}`;
}

function checkList(checks: CheckRun[]): string {
  return bullets(
    checks.map(({ command, passed }) => `${passed ? "Passed" : "Failed"}: ${plainText(command)}`),
  );
}
