/** The commands that doc-review asks an agent to run. A target's name is never more than a name. */

export const DEFAULT_TIMEOUT_S = 600;

export function pollCommand(target: string, timeoutSeconds: number, ack?: string): string {
  const acknowledge = ack ? ` --ack ${ack}` : "";
  return `doc-review poll ${quoteTarget(target)}${acknowledge} --timeout ${timeoutSeconds}`;
}

export function quoteTarget(target: string, platform = process.platform): string {
  const word = target.startsWith("-") ? `./${target}` : target;
  // Agents on Windows use Git Bash, PowerShell or cmd. All take forward slashes and double quotes,
  // but the first two expand $ and ` there, and agree on single quotes instead.
  const path = platform === "win32" ? word.replaceAll("\\", "/") : word;
  if (/^[\w./:-]+$/.test(path)) return path;
  if (platform === "win32" && !/[$`!%]/.test(path)) return `"${path}"`;
  return `'${path.replaceAll("'", String.raw`'\''`)}'`;
}

export function listenPrompt(target: string): string {
  return (
    `I am reviewing your work with doc-review. Run: ${pollCommand(target, DEFAULT_TIMEOUT_S)}\n` +
    `It waits for my feedback and prints it as JSON. Apply it, then follow its next_step, ` +
    `until the status is "closed".`
  );
}
