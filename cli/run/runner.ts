/** What `run` must know of a protocol, beyond the verbs that the protocol has anyway. */
import type { Draft } from "../../src/agentReviews/engine/draft";
import type { Standing } from "../../src/agentReviews/engine/policy";
import type { Review } from "../../src/agentReviews/engine/review";
import type { Reply } from "../../src/agentReviews/engine/rounds";
import type { ReviewingAgent } from "../../src/agents/reviewers/installed";
import type { Call } from "../protocols/call";
import type { Protocol } from "../protocols/protocol";

/** Values for a verb's options, by name. */
export type Options = Record<string, string | undefined>;

/** A file's path in the project, with `/`, and its content. */
export type ProjectFile = [path: string, content: Buffer];
export type ProjectFiles = Iterable<ProjectFile> | AsyncIterable<ProjectFile>;

export interface Runner<Settings> {
  protocol: Protocol<Settings>;
  /** For the options of `start` that the caller has left out. */
  startDefaults?(call: Call): Options;
  /** Whether a review that stands like this needs a new one. */
  startsOver?(standing: Standing): boolean;
  /** For `round`. A protocol without them opens its rounds by itself. */
  roundOptions?(review: Review<Settings>, call: Call, agent: ReviewingAgent): Options;
  /** What `start` would set up for this call, or else what `review` has. It writes no review. */
  preview(call: Call, review?: Review<Settings>): Preview;
  inputsOf(review: Review<Settings>, reviewer: string): Inputs;
  /** Stores a reply, or throws a refusal. */
  submit(draft: Draft<Settings>, reply: Reply, call: Call): void;
  /** For a reviewer whose second reply was bad too. By default, it is only marked as not run. */
  giveUp?(draft: Draft<Settings>, reviewer: string, why: string): void;
}

export interface Preview {
  reviewers: string[];
  files: string[];
  /** Whether a reviewer also gets a read-only copy of the project's files. */
  copy: boolean;
}

/** All that a reviewer may see of the project. */
export interface Inputs {
  /** The files that go into its prompt, by their paths in the project. */
  inline: string[];
  /** The files that it may read with tools. They are the same for all reviewers of a round. */
  copy?: () => ProjectFiles;
}
