import { previewChange } from "../../../src/agentReviews/change/start";
import { candidateTree, JUDGES, type ChangeSettings } from "../../../src/agentReviews/change/state";
import { reviewerFailed, submit } from "../../../src/agentReviews/change/steps";
import { Repository } from "../../../src/agentReviews/change/repository";
import { repositoryFor } from "../../change/subject";
import { protocol, requestOf } from "../../commands/change";
import { SKILLS } from "../../protocols/protocol";
import { filesOfTree } from "../projectFiles";
import type { Runner } from "../runner";

export const changeRunner: Runner<ChangeSettings> = {
  protocol,
  startsOver: ({ next }) => next.run?.[0] === "start",
  preview(call, review) {
    const { paths, lenses, judgment } =
      review?.settings ?? previewChange(repositoryFor(call), requestOf(call));
    const reviewers = review?.pending ?? (judgment ? JUDGES : lenses);
    return { reviewers, files: paths, copy: reviewers.length > 0 };
  },
  inputsOf: (review) => ({
    inline: [],
    copy: () => filesOfTree(new Repository(review.project), candidateTree(review)),
  }),
  submit(draft, reply, call) {
    submit(draft, reply, undefined, { repository: repositoryFor(call), skills: SKILLS });
  },
  giveUp: reviewerFailed,
};
