/** The next steps and the decisions that several states of a change review share. */
import { SUGGESTED_WAIT_S } from "../../common/limits";
import type { Decision } from "../../contract/panel/ledgerViews";
import { placeholder, type Next } from "../engine/policy";
import type { Change } from "./state";

export function waitFor({ settings: { id } }: Change, choice: string): Next {
  return {
    say: `A person must decide. ${choice} To wait for that,`,
    run: ["status", "--review", id, "--wait", String(SUGGESTED_WAIT_S)],
  };
}

export function restart({ settings: { committedOnly, base, baseTree } }: Change): Next {
  const flags = committedOnly ? ["--base", base ?? baseTree, "--committed-only"] : [];
  return { say: "To review the change as it is now,", run: ["start", ...flags] };
}

export function verification(needsTests: boolean): Next {
  const flags = [
    "--evidence",
    placeholder("its output"),
    "--outcome",
    placeholder("passed|failed"),
  ];
  return needsTests
    ? { say: "Run the project's tests, then", run: ["verify", ...flags] }
    : { say: "To approve it,", run: ["verify"] };
}

export function withReason(
  action: string,
  label: string,
  question: string,
  waiting: boolean,
): Decision {
  const choice = { action, label, asks: "Your reason", isFinal: action === "recovered" };
  return { id: action, question, waiting, choices: [choice] };
}
