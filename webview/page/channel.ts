import type { PageCommand, PageMessage } from "../../src/contract/page/pageMessages";
import { firstArrival } from "./place/arrivals";

export type Post = (message: PageMessage) => void;

/** Opens the private line to the panel. This runs before any of the page's own scripts. */
export function connect(
  file: string,
  onCommand: (command: PageCommand) => void,
  proof: { key?: string; seal?: string },
): Post {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }: MessageEvent<PageCommand[]>) => {
    for (const command of data) {
      // As a message of its own, the theme would have a frame drawn before the page takes comments.
      if (command.type === "setUp") onCommand({ type: "theme", theme: command.theme });
      onCommand(command);
    }
  };
  const hello = { type: "doc-review:hello", file, ...proof, arrival: firstArrival() };
  // Posting makes the browser note the stack, for which it would parse this whole bundle again.
  queueMicrotask(() => parent.postMessage(hello, "*", [port2]));
  // Bound now, so that a script which later wraps the method is not handed the port.
  return port1.postMessage.bind(port1);
}
