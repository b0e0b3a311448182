import { PRESETS, type Setup } from "../../../src/agentReviews/goldfish/presets";
import { submit } from "../../../src/agentReviews/goldfish/rounds";
import { protocol, setupOf } from "../../commands/goldfish";
import { workingFiles } from "../projectFiles";
import type { Runner } from "../runner";

const READS_CODE = "codebase";

export const goldfishRunner: Runner<Setup> = {
  protocol,
  startDefaults(call) {
    const name = call.text("name").toLowerCase();
    return { preset: Object.hasOwn(PRESETS, name) && !call.flag("reviewers") ? name : undefined };
  },
  roundOptions: () => ({}),
  preview(call, review) {
    const setup = review?.settings ?? setupOf(call);
    const { reviewers } = setup;
    return { reviewers, files: documentsOf(setup), copy: reviewers.includes(READS_CODE) };
  },
  inputsOf: ({ settings, project }, reviewer) => ({
    inline: documentsOf(settings),
    copy: reviewer === READS_CODE ? () => workingFiles(project) : undefined,
  }),
  submit(draft, reply) {
    submit(draft, reply, undefined);
  },
};

function documentsOf({ documents, upstream }: Setup): string[] {
  return [...documents, ...upstream].map(({ path }) => path);
}
