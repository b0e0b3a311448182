/**
 * `change gate` says whether a commit, push or release has been approved. A gate only reads, and
 * any error counts as a denial.
 */
import { readFileSync } from "node:fs";
import { branchOf } from "../../src/agentReviews/change/checkout";
import { judgeIndex, judgeWorkingTree } from "../../src/agentReviews/change/gates/files";
import { judgeRelease } from "../../src/agentReviews/change/gates/release";
import {
  defaultRemote,
  judgePullRequest,
  judgePush,
  Remote,
} from "../../src/agentReviews/change/gates/remote";
import { allow, deny, type Verdict } from "../../src/agentReviews/change/gates/verdict";
import { change } from "../../src/agentReviews/change/policy";
import type { Repository } from "../../src/agentReviews/change/repository";
import { commitMarker } from "../../src/agentReviews/change/state";
import { StoredReviews } from "../../src/agentReviews/change/stored";
import { readBytes } from "../../src/agentReviews/engine/copies";
import { placeholder } from "../../src/agentReviews/engine/policy";
import { hasCode, messageOf } from "../../src/common/errors";
import { runProgram } from "../../src/system/processes/run";
import type { Call } from "../protocols/call";
import { repositoryFor } from "./subject";

const GATES = ["post-apply", "pre-commit", "pre-push", "pre-pr", "release"] as const;

export function runGate(call: Call): Verdict {
  const gate = call.requiredChoice("gate", GATES);
  if (gate !== "post-apply" && gate !== "pre-commit")
    call.caller.limits?.refuseToRun("the programs that reach a remote");
  try {
    const repository = repositoryFor(call);
    const stored = new StoredReviews(repository, change);
    return unfinishedCommit(stored) ?? repository.withScratch(() => judge(gate, stored, call));
  } catch (error) {
    if (hasCode(error, "needs_command")) throw error;
    return deny(
      messageOf(error),
      hasCode(error, "mid_merge") ? { say: "When they are staged,", run: ["start"] } : undefined,
    );
  }
}

function judge(gate: (typeof GATES)[number], stored: StoredReviews, call: Call): Verdict {
  const { repository } = stored;
  const remote = (): string => call.optional("remote") ?? defaultRemote(repository);
  switch (gate) {
    case "post-apply":
      return judgeWorkingTree(stored);
    case "pre-commit":
      return judgeIndex(stored);
    case "pre-push":
      return prePush(stored, new Remote(repository, remote()), call);
    case "pre-pr":
      return judgePullRequest(stored, new Remote(repository, remote()), call.optional("base"));
    case "release": {
      const [tag, another] = call.flag("tag")
        ? call.list("tag")
        : repository.lines(["tag", "--points-at", "HEAD"]);
      if (!tag || another)
        return deny("HEAD does not have exactly one tag.", {
          say: "To name the one that you mean,",
          run: ["gate", "release", "--tag", placeholder("name")],
        });
      const commit = repository.run(["rev-parse", "--verify", `refs/tags/${tag}^{commit}`]);
      return release(stored, tag, commit, remote(), call);
    }
  }
}

/**
 * Denies if an earlier `change commit` was cut short. The hooks of one that is still running have
 * the marker's token in their environment, and are let through.
 */
export function unfinishedCommit(stored: StoredReviews): Verdict | undefined {
  const marker = readBytes(commitMarker(stored.repository))?.toString();
  if (marker === undefined || marker === process.env.DOC_REVIEW_COMMIT) return undefined;
  return gatesShut(stored, "An earlier change commit did not finish.");
}

/** A person reopens the gates by a decision on an approved review, so there must be one. */
export function gatesShut(stored: StoredReviews, why: string): Verdict {
  const reason = `${why} A person must check HEAD and reopen the gates.`;
  for (const review of stored.own()) if (stored.isValid(review)) return deny(reason, review);
  return deny(reason, {
    say: "They can do that once a review is approved. To begin one,",
    run: ["start"],
  });
}

/** With --stdin, it reads the refs that Git passes to a pre-push hook. Without, it checks HEAD. */
function prePush(stored: StoredReviews, remote: Remote, call: Call): Verdict {
  const { repository } = stored;
  if (!call.flag("stdin")) {
    const [commit, branch] = [repository.run(["rev-parse", "HEAD"]), branchOf(repository)];
    return judgePush(stored, remote, { commit, branch, theirs: remote.head(branch) });
  }
  const verdicts = readFileSync(0, "utf8")
    .split("\n")
    .filter(Boolean)
    .flatMap((line) => {
      const [ours = "", ref = "", theirs = ""] = line.trim().split(" ").slice(-3);
      if (/^0+$/.test(ours)) return [];
      const commit = repository.run(["rev-parse", "--verify", `${ours}^{commit}`]);
      // A tag publishes the commits before it too.
      if (ref.startsWith("refs/tags/"))
        return [
          judgePush(stored, remote, { commit }),
          release(stored, ref.slice("refs/tags/".length), commit, remote.name, call),
        ];
      const branch = ref.replace(/^refs\/heads\//, "");
      return judgePush(stored, remote, {
        commit,
        branch,
        theirs: /^0+$/.test(theirs) ? undefined : theirs,
      });
    });
  return (
    verdicts.find(({ state }) => state !== "allow") ??
    verdicts[0] ??
    allow("No content is being pushed.")
  );
}

function release(
  stored: StoredReviews,
  tag: string,
  commit: string,
  remote: string,
  call: Call,
): Verdict {
  const flag = ["major", "post-incident", "new-risk"].find((name) => call.flag(name));
  return judgeRelease(
    stored,
    { tag, commit, remote, caution: flag && `it is marked ${flag}` },
    (path) => askGitHub(stored.repository, path),
  );
}

function askGitHub(repository: Repository, path: string): unknown {
  const { exitCode, stdout, errorText } = runProgram(
    "gh",
    ["api", `repos/{owner}/{repo}/${path}`],
    { cwd: repository.top, timeout: 30_000 },
  );
  if (exitCode !== 0) throw new Error(`gh failed: ${errorText}`);
  return JSON.parse(stdout.toString());
}
