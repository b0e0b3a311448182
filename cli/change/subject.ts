/** Finds the repository and the review that a call is about. */
import { basename } from "node:path";
import { currentReview } from "../../src/agentReviews/change/current";
import { change } from "../../src/agentReviews/change/policy";
import { Repository } from "../../src/agentReviews/change/repository";
import { foldersOf, nextFolder } from "../../src/agentReviews/change/reviews";
import type { ChangeSettings } from "../../src/agentReviews/change/state";
import type { Context } from "../../src/agentReviews/change/steps";
import { StoredReviews } from "../../src/agentReviews/change/stored";
import { Ledger } from "../../src/agentReviews/engine/ledger";
import type { Call } from "../protocols/call";
import { SKILLS } from "../protocols/protocol";

const opened = new WeakMap<Call, Repository>();

/** The caller's repository. It is opened once for each call, since that takes a run of Git. */
export function repositoryFor(call: Call): Repository {
  const known = opened.get(call);
  if (known) return known;
  const repository = new Repository(call.caller.cwd);
  call.caller.limits?.checkRepository(repository);
  opened.set(call, repository);
  return repository;
}

export function context(call: Call): Context {
  return { repository: repositoryFor(call), skills: SKILLS };
}

/** The review that `--review` names, or else that of the branch. It may not exist. */
export function ledgerOf(call: Call): Ledger<ChangeSettings> {
  const repository = repositoryFor(call);
  const id = call.optional("review");
  const folder = id
    ? foldersOf(repository, false).find((each) => basename(each) === id)
    : currentReview(new StoredReviews(repository, change))?.folder;
  const ledger = new Ledger(change, folder ?? nextFolder(repository));
  call.caller.limits?.checkLedger(ledger, repository.top);
  return ledger;
}
