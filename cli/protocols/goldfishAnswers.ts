/** The verbs with which an author deals with goldfish findings. Each takes many at once. */
import type { Ledger } from "../../src/agentReviews/engine/ledger";
import { ANSWERS, LINKS, RESOLUTIONS } from "../../src/agentReviews/goldfish/answers";
import { readAnswers } from "../../src/agentReviews/goldfish/answersFile";
import { treatAll, type Batch, type Treatment } from "../../src/agentReviews/goldfish/batch";
import type { Setup } from "../../src/agentReviews/goldfish/presets";
import type { Call } from "./call";
import { step, type Verb } from "./protocol";

/** Two parameters, because a tool's `finding` is a string and not a list. */
const FINDINGS = "<finding> [<more>]...";

export function answerVerbs(ledgerOf: (call: Call) => Ledger<Setup>): Record<string, Verb<Setup>> {
  const verb = (batchOf: (call: Call, file: string) => Batch): Verb<Setup> =>
    step(ledgerOf, (draft, call, file) => treatAll(draft, batchOf(call, file), call.caller.cwd));
  return {
    [`link <name> ${FINDINGS} [--duplicate-of <finding>] [--repeats <finding>] [--churn-of <finding>]`]:
      verb(linksOf),
    [`answer <name> [<finding>] [<more>]... [--as <${ANSWERS.join("|")}>] [--why <text>] [--evidence <path:line>] [--applied] [--file <answers.json>]`]:
      verb(answersOf),
    [`applied <name> ${FINDINGS}`]: verb((call) => forEachNamed(call, { applied: true })),
    [`resolve <name> ${FINDINGS} --as <fix|accept-risk> [--why <text>]`]: verb((call) =>
      forEachNamed(call, {
        resolve: call.requiredChoice("as", RESOLUTIONS),
        why: call.optional("why"),
      }),
    ),
  };
}

function linksOf(call: Call): Batch {
  const [how, another] = LINKS.filter((each) => call.flag(each));
  if (!how || another) throw call.misuse("Give exactly one kind of link.");
  return forEachNamed(call, { links: { [how]: call.text(how) } });
}

function answersOf(call: Call, file: string): Batch {
  if (call.flag("file")) {
    if (["finding", "more", "as", "why", "evidence", "applied"].some((each) => call.flag(each)))
      throw call.misuse("With --file, the findings and all that is said of them go in the file.");
    return readAnswers(file);
  }
  if (!call.optional("finding")) throw call.misuse("<finding> is missing, and there is no --file.");
  const as = call.choice("as", ANSWERS);
  if (!as) throw call.misuse("--as is missing.");
  return forEachNamed(call, {
    as,
    applied: call.flag("applied"),
    why: call.optional("why"),
    evidence: call.optional("evidence"),
  });
}

function forEachNamed(call: Call, treatment: Omit<Treatment, "finding">): Batch {
  const named = new Set([call.text("finding"), ...call.list("more")]);
  return { treatments: [...named].map((finding) => ({ ...treatment, finding })) };
}
