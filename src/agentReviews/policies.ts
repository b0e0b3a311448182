/**
 * Reviews that an agent runs before a person reads its work. There are four kinds, called
 * protocols, each in a folder of its own. They share the code in `engine`: start with
 * `engine/ledger.ts`.
 */
import type { ProtocolName } from "../contract/protocols";
import { change } from "./change/policy";
import { coldRead } from "./coldRead/policy";
import { Ledger } from "./engine/ledger";
import type { Policy } from "./engine/policy";
import { goldfish } from "./goldfish/policy";
import { viewpoint } from "./viewpoint/policy";

const POLICIES: Record<ProtocolName, Policy<unknown>> = {
  "cold-read": coldRead,
  viewpoint,
  goldfish,
  change,
};

/** Opens a review of any protocol. A host shows them all in the same way. */
export function ledgerAt(protocol: ProtocolName, folder: string): Ledger<unknown> {
  return new Ledger(POLICIES[protocol], folder);
}
