import type { ProtocolName } from "../contract/ledger";
import { coldRead } from "./coldRead/policy";
import { Ledger } from "./engine/ledger";
import type { Policy } from "./engine/policy";
import { goldfish } from "./goldfish/policy";
import { viewpoint } from "./viewpoint/policy";

const POLICIES: Partial<Record<ProtocolName, Policy<unknown>>> = {
  "cold-read": coldRead,
  viewpoint,
  goldfish,
};

/** For a host, which shows every kind of review in the same way. */
export function ledgerAt(protocol: ProtocolName, folder: string): Ledger<unknown> | undefined {
  const policy = POLICIES[protocol];
  return policy && new Ledger(policy, folder);
}
