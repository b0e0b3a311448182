/** Works out what to offer the person: the fitting review, the agent, and the files that it gets. */
import { dirname } from "node:path";
import { stateProject } from "../../agentReviews/engine/directory";
import { messageOf } from "../../common/errors";
import type { AskChoice, AskPlan, Offer, Option } from "../../contract/panel/asking";
import { hashOfBytes } from "../../system/files/hashOf";
import type { ReviewContext } from "../context";
import { allAsked, newAskedFolder, removeAsked } from "./askedReviews";
import { kindsFor, type AskKind } from "./kinds";
import { previewReview } from "./reviewCommand";

/** What a host knows about its machine. */
export interface AskingPlatform {
  /** The folder of the built scripts. */
  readonly assets: string;
  /** Whether anything may be run: a reviewed page's own scripts, or a reviewer. */
  trusted(): boolean;
  /** The agents whose command is installed outside the project. */
  reviewers(project: string): { name: string; title: string }[];
}

/** An offer that can be run. */
export interface Prepared {
  project: string;
  kind: AskKind;
  agent: Option;
  plan: AskPlan;
}

const NO_AGENT =
  "No agent was found on this machine's PATH. Install the command of Claude Code, Codex, Copilot or Gemini, sign in to it, and start doc-review again.";
const NO_REVIEWER = "This change is too slight to be given a reviewer. Choose Two judges.";

export async function prepareOffer(
  context: ReviewContext,
  platform: AskingPlatform,
  choice: AskChoice,
  signal: AbortSignal,
): Promise<{ offer: Offer; prepared?: Prepared }> {
  const offer: Offer = { kinds: [], agents: [], choice };
  try {
    await context.collection?.refresh();
    if (context.collection?.problem) throw new Error(context.collection.problem);
    const project = projectFor(context);
    const kinds = await kindsFor(context, project, platform.assets);
    offer.kinds = kinds.map(({ id, title, question }) => ({ id, title, question }));
    offer.agents = platform.reviewers(project).map(({ name, title }) => ({ id: name, title }));
    const wanted = choice.agent ?? allAsked()[0]?.agent;
    const agent = offer.agents.find(({ id }) => id === wanted) ?? offer.agents[0];
    if (!agent) throw new Error(NO_AGENT);
    const chosen = kinds.filter(({ id }) => id === choice.kind);
    for (const kind of chosen.length > 0 ? chosen : kinds) {
      offer.choice = { kind: kind.id, agent: agent.id };
      const plan = await planOf({ project, kind, agent }, platform.assets, signal);
      if (plan.files.length === 0) throw new Error("There is no file for a reviewer to read.");
      if (plan.reviewers.length > 0)
        return { offer: { ...offer, plan }, prepared: { project, kind, agent, plan } };
    }
    throw new Error(NO_REVIEWER);
  } catch (error) {
    return { offer: { ...offer, problem: messageOf(error) } };
  }
}

export function wordsOf({ kind, agent }: Pick<Prepared, "kind" | "agent">): string[] {
  return [...kind.words, "--with", agent.id];
}

/** Started here, every protocol takes this folder for the project. */
function projectFor({ review: { target, root, base }, collection }: ReviewContext): string {
  return base ? root : (stateProject(collection ? target : dirname(target)) ?? root);
}

async function planOf(
  chosen: Omit<Prepared, "plan">,
  assets: string,
  signal: AbortSignal,
): Promise<AskPlan> {
  const [{ project }, words, folder] = [chosen, wordsOf(chosen), newAskedFolder()];
  const preview = await previewReview({ assets, project, folder, words, signal }).finally(() =>
    removeAsked(folder),
  );
  return { ...preview, digest: hashOfBytes(JSON.stringify([project, words, preview])) };
}
