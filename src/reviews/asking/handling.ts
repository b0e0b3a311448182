/** What the person did about each finding. It is kept in the ledger, so every host shows the same. */
import * as z from "zod/mini";
import { askedFolderOf } from "../../agentReviews/asked";
import type { Ledger } from "../../agentReviews/engine/ledger";
import type { Review } from "../../agentReviews/engine/review";
import { requireFinding } from "../../agentReviews/engine/rounds";
import { isRunning } from "../../agentReviews/engine/runMarker";
import type { Handling } from "../../contract/panel/ledgerViews";
import type { Ledgers } from "../findings/ledgers";
import { removeAsked } from "./askedReviews";

const NOTE = "handled";
/** `as` is null when the person took it back. */
const handled = z.object({
  findings: z.array(z.string()),
  as: z.nullable(z.enum(["dismissed", "adopted"])),
});

export async function markFindings(
  ledgers: Ledgers,
  id: string,
  findings: string[],
  as: Handling | null,
): Promise<void> {
  await requireAsked(ledgers, id).ledger.step({ by: "person" }, (draft) => {
    for (const finding of findings) requireFinding(draft.review, finding);
    draft.note(NOTE, { findings, as });
  });
  await ledgers.reload(id);
}

/** Deletes an asked review with its findings. */
export async function clearFindings(ledgers: Ledgers, id: string): Promise<void> {
  const { ledger, folder } = requireAsked(ledgers, id);
  if (isRunning(ledger.folder))
    throw new Error("Its reviewers are still reading. Cancel them where you asked for them.");
  await removeAsked(folder);
  await ledgers.reload(id);
}

/** By the id of the finding. */
export function handlingsOf(review: Review): Map<string, Handling | null> {
  return new Map(
    review
      .notes(NOTE, handled)
      .flatMap(({ details: { findings, as } }) => findings.map((id) => [id, as] as const)),
  );
}

/** An agent must answer each finding of its own review, so a person cannot wave those away. */
function requireAsked(ledgers: Ledgers, id: string): { ledger: Ledger<unknown>; folder: string } {
  const { ledger } = ledgers.find(id);
  const folder = askedFolderOf(ledger.folder);
  if (folder) return { ledger, folder };
  throw new Error("An agent runs that review, and answers its findings.");
}
