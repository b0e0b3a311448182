import { join } from "node:path";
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
import { runProtocol, SKILLS, step } from "../protocols/protocolCommand";

const DOC = "<doc> [--state-dir <folder>]";

function ledgerOf(call: Call, claim = false): Ledger<Scope> {
  const project = projectOf(canonicalPath("."));
  const document = documentIn(project, call.text("doc"));
  const under = (base: string, claims = false): Ledger<Scope> =>
    new Ledger(coldRead, stateFolder(canonicalPath(base), project, document, claims));
  const named = call.optional("state-dir");
  if (named) return under(named, claim);
  // A --state-dir that was given to `start` is found again without being named.
  const bases = registeredLedgers()
    .filter((entry) => entry.protocol === "cold-read" && entry.project === project)
    .map(({ folder }) => join(folder, "..", ".."));
  const usual = canonicalPath(join(reviewHome(), "cold-read"));
  const elsewhere = [...new Set(bases)].filter((base) => base !== usual).map((base) => under(base));
  return elsewhere.find(({ exists }) => exists) ?? under(usual, claim);
}

export function run(args: string[]): Promise<void> {
  return runProtocol(
    {
      policy: coldRead,
      subject: DOC,
      ledgerOf,
      verbs: {
        [`start ${DOC} --intent <kind> [--context <path>]... [--reason <why>]... [--boundary <folder>]`](
          call,
        ) {
          const project = projectOf(canonicalPath("."));
          const request = {
            ...{
              document: call.text("doc"),
              intent: call.text("intent"),
              boundary: call.optional("boundary"),
            },
            ...{ context: call.list("context"), reasons: call.list("reason") },
          };
          const earlier = ledgerOf(call);
          const scope = scopeFor(
            project,
            request,
            earlier.exists ? earlier.read().settings : undefined,
          );
          return ledgerOf(call, true).begin(project, (draft) => setScope(draft, scope));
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
    },
    args,
  );
}
