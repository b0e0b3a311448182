import { join } from "node:path";
import { Artifact } from "../../../src/agentReviews/viewpoint/artifact";
import { locateArtifact } from "../../../src/agentReviews/viewpoint/settings";
import { REVIEWER, type ViewpointSettings } from "../../../src/agentReviews/viewpoint/state";
import { storeFindings } from "../../../src/agentReviews/viewpoint/steps";
import { ensure } from "../../../src/agentReviews/engine/policy";
import { LAUNCHERS } from "../../../src/agents/reviewers/askAgent";
import { REVIEWING_AGENTS } from "../../../src/agents/reviewers/installed";
import { isSecret } from "../../../src/common/hiddenPaths";
import { agentNamed } from "../../../src/agents/agents";
import { protocol } from "../../commands/viewpoint";
import { contentOf } from "../prompt";
import type { ProjectFile, Runner } from "../runner";

/** A larger folder would fill most of a model's context, so its reviewer reads a copy instead. */
const MAX_INLINE_BYTES = 300_000;

export const viewpointRunner: Runner<ViewpointSettings> = {
  protocol,
  startDefaults: (call) => ({ charter: call.optional("viewpoint") }),
  roundOptions: ({ revision }, _call, agent) => ({
    reviewer: `${agent}-run-${revision}`,
    family: LAUNCHERS[agent].family,
    "fixer-family": callersFamily(),
  }),
  preview(call) {
    const { project, artifact } = locateArtifact(call.text("artifact"), call.caller.cwd);
    const paths = new Artifact(project, artifact, "", []).paths();
    ensure(paths.length > 0, "VP1", `${join(project, artifact)} does not exist, or has no file.`);
    return { reviewers: [REVIEWER], files: withoutSecrets(paths, artifact), copy: false };
  },
  inputsOf(review) {
    const paths = withoutSecrets(Object.keys(review.round?.files ?? {}), review.settings.artifact);
    const files = paths.map((path): ProjectFile => [
      path,
      contentOf(review, path) ?? Buffer.alloc(0),
    ]);
    const bytes = files.reduce((sum, [, content]) => sum + content.length, 0);
    return files.length > 1 && bytes > MAX_INLINE_BYTES
      ? { inline: [], copy: () => files }
      : { inline: paths };
  },
  submit: (draft, { verbatim, round }) => storeFindings(draft, verbatim, round),
};

/** A secret goes to a model only if it is the very file that was named. */
function withoutSecrets(paths: string[], artifact: string): string[] {
  return paths.filter((path) => path === artifact || !isSecret(path.split("/"), false));
}

/** The family of the agent whose shell this is. */
function callersFamily(): string {
  const caller = REVIEWING_AGENTS.find((id) => agentNamed(id).sessionIn(process.env) !== undefined);
  return caller ? LAUNCHERS[caller].family : "unknown";
}
