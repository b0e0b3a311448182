import { filesIn, type Scope } from "../../../src/agentReviews/coldRead/scope";
import { READER, readingsOf } from "../../../src/agentReviews/coldRead/state";
import { storeReading } from "../../../src/agentReviews/coldRead/steps";
import { protocol, scopeOf } from "../../commands/cold-read";
import type { Runner } from "../runner";

export const coldReadRunner: Runner<Scope> = {
  protocol,
  startDefaults: () => ({ intent: "plan" }),
  // Each reader is new, so a later one is given the history.
  roundOptions: (review) => ({ mode: readingsOf(review).length > 0 ? "rehydrated" : "resumed" }),
  preview: (call, review) => ({
    reviewers: [READER],
    files: filesIn(review?.settings ?? scopeOf(call)),
    copy: false,
  }),
  inputsOf: ({ settings }) => ({ inline: filesIn(settings) }),
  submit: (draft, { verbatim, round }) => storeReading(draft, verbatim, round),
};
