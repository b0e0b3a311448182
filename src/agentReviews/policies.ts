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

/** For a host, which shows every kind of review in the same way. */
export function ledgerAt(protocol: ProtocolName, folder: string): Ledger<unknown> {
  return new Ledger(POLICIES[protocol], folder);
}
