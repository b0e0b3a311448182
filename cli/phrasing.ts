import { openCommand, pollCommand } from "../src/reviews/agent/commands";

/** How one kind of caller is told what to do next: as a command, or as a tool call. */
export interface Phrasing {
  poll(target: string, ack?: string): string;
  open(target: string): string;
}

export function asCommands(timeoutSeconds: number): Phrasing {
  return {
    poll: (target, ack) => `run: ${pollCommand(target, timeoutSeconds, ack)}`,
    open: (target) => `run: ${openCommand(target)}`,
  };
}

export function asToolCalls({ cwd, timeout }: { cwd?: string; timeout?: number }): Phrasing {
  return {
    poll: (target, ack) => `call poll with: ${JSON.stringify({ target, cwd, ack, timeout })}`,
    open: (target) => `call open with: ${JSON.stringify({ target, cwd })}`,
  };
}
