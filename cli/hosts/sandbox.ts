/** Some agents run commands where loopback is blocked, which must not look like "no host". */
import { hasCode, ReviewError } from "../../src/common/errors";

/** What the sandboxes of Codex and Claude Code set. */
const MARKERS = ["CODEX_SANDBOX_NETWORK_DISABLED", "SANDBOX_RUNTIME"];

/**
 * The error to give when no host could be reached, if a sandbox is why. A marker alone is not
 * enough to refuse a call, since it can stay set for a command that the user has approved.
 */
export function sandboxError(failure?: unknown): ReviewError | undefined {
  const marker = MARKERS.find((name) => process.env[name] === "1");
  const denied = hasCode(failure, "EPERM", "EACCES", "ENETUNREACH", "EADDRNOTAVAIL");
  if (!marker && !denied) return undefined;
  return new ReviewError(
    "sandboxed",
    "A sandbox blocks this command from reaching doc-review on 127.0.0.1. Ask the user to approve " +
      "running it outside the sandbox, or to add the MCP server `doc-review mcp`, which runs outside it." +
      (denied ? "" : ` If it is outside already, run it with ${marker} unset.`),
  );
}
