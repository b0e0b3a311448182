import { join, resolve } from "node:path";
import { askedFolderOf, currentAsked } from "../../src/agentReviews/asked";
import { coldRead } from "../../src/agentReviews/coldRead/policy";
import { documentIn, scopeFor, type Scope } from "../../src/agentReviews/coldRead/scope";
import { MODES, READER } from "../../src/agentReviews/coldRead/state";
import { stateFolder } from "../../src/agentReviews/coldRead/stateFolder";
import {
  askReader,
  escalate,
  recordEdits,
  setScope,
  storeReading,
} from "../../src/agentReviews/coldRead/steps";
import { registeredLedgers } from "../../src/agentReviews/engine/directory";
import { Ledger } from "../../src/agentReviews/engine/ledger";
import { markNotRun } from "../../src/agentReviews/engine/rounds";
import { ISOLATIONS } from "../../src/contract/stored/ledger";
import { canonicalPath } from "../../src/system/files/paths";
import { projectOf } from "../../src/system/files/project";
import { reviewHome } from "../../src/system/store/home";
import type { Call } from "../protocols/call";
import { SKILLS, step, type Protocol } from "../protocols/protocol";
import { runProtocol } from "../protocols/protocolCommand";

const DOC = "<doc> [--state-dir <folder>]";

/** The review's folder is made only with `claim`, and only once the caller may use it. */
function ledgerOf(call: Call, claim = false): Ledger<Scope> {
  const { cwd, limits } = call.caller;
  const project = projectOf(cwd);
  const document = documentIn(project, cwd, call.text("doc"));
  const under = (base: string, claims = false): Ledger<Scope> =>
    new Ledger(coldRead, stateFolder(canonicalPath(base), project, document, claims));
  const named = currentAsked() ?? call.optional("state-dir");
  const base = named ? resolve(cwd, named) : knownBase(project, (each) => under(each).exists);
  limits?.checkLedger(under(base), project);
  return under(base, claim);
}

function knownBase(project: string, hasReview: (base: string) => boolean): string {
  // A --state-dir that was given to `start` is found again without being named.
  const bases = registeredLedgers()
    .filter((entry) => entry.protocol === "cold-read" && entry.project === project)
    .filter(({ folder }) => !askedFolderOf(folder))
    .map(({ folder }) => join(folder, "..", ".."));
  const usual = canonicalPath(join(reviewHome(), "cold-read"));
  return [...new Set(bases)].find((base) => base !== usual && hasReview(base)) ?? usual;
}

export function scopeOf(call: Call): Scope {
  const { cwd } = call.caller;
  const request = {
    ...{ cwd, document: call.text("doc"), intent: call.text("intent") },
    ...{
      boundary: call.optional("boundary"),
      context: call.list("context"),
      reasons: call.list("reason"),
    },
  };
  const earlier = ledgerOf(call);
  return scopeFor(projectOf(cwd), request, earlier.exists ? earlier.read().settings : undefined);
}

export const protocol: Protocol<Scope> = {
  policy: coldRead,
  tool: "cold_read",
  subject: DOC,
  inputs: ["file"],
  ledgerOf,
  verbs: {
    [`start ${DOC} --intent <kind> [--context <path>]... [--reason <why>]... [--boundary <folder>]`](
      call,
    ) {
      const scope = scopeOf(call);
      return ledgerOf(call, true).begin(projectOf(call.caller.cwd), (draft) =>
        setScope(draft, scope),
      );
    },
    [`round ${DOC} --mode <${MODES.join("|")}> [--isolation <${ISOLATIONS.join("|")}>]`]: step(
      ledgerOf,
      (draft, call) =>
        askReader(
          draft,
          call.requiredChoice("mode", MODES),
          call.choice("isolation", ISOLATIONS),
          SKILLS,
        ),
      { repeatable: false },
    ),
    [`submit ${DOC} --file <review.md> [--round <n>]`]: step(ledgerOf, (draft, call, text) =>
      storeReading(draft, text, call.number("round")),
    ),
    [`not-run ${DOC} --why <text>`]: step(ledgerOf, (draft, call) =>
      markNotRun(draft, READER, call.text("why")),
    ),
    [`fixed ${DOC} --summary <text>`]: step(ledgerOf, (draft, call) =>
      recordEdits(draft, call.text("summary")),
    ),
    [`escalate ${DOC} --why <text>`]: step(ledgerOf, (draft, call) =>
      escalate(draft, call.text("why")),
    ),
  },
};

export function run(args: string[]): Promise<void> {
  return runProtocol(protocol, args);
}
