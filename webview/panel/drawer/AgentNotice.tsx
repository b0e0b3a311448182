import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { ReviewView } from "../../../src/contract/panel/panelMessages";
import { Button } from "../ui/Button";
import { plural, timeSince } from "../ui/words";

/** An agent that has worked on a batch for this long may have stopped without saying so. */
const LONG_WORK_MS = 10 * 60_000;
const COPIED_MS = 2000;

interface AgentNoticeProps {
  view: ReviewView;
  onCopy: (text: string) => void;
}

/** Says whether an agent will get the feedback. If none will, it offers a prompt that starts one. */
export function AgentNotice({ view, onCopy }: AgentNoticeProps): VNode {
  const { agent, ended, prompt } = view;
  const [isCopied, setCopied] = useState(false);
  const isStalled =
    agent.state === "working" && Date.now() - Date.parse(agent.since) > LONG_WORK_MS;
  const copy = (): void => {
    onCopy(prompt);
    setCopied(true);
    setTimeout(() => setCopied(false), COPIED_MS);
  };
  return (
    <p class="agent-notice">
      <span>{noticeFor(view)}</span>{" "}
      {!ended && (agent.state === "not-listening" || isStalled) && (
        <Button class="link" title={prompt} onClick={copy}>
          {isCopied ? "Copied" : "Copy prompt"}
        </Button>
      )}
    </p>
  );
}

function noticeFor({ agent, undelivered, ended }: ReviewView): string {
  const waiting =
    undelivered > 0 ? `${plural(undelivered, "batch is", "batches are")} saved and waiting.` : "";
  if (agent.state === "working")
    return `The agent has had your feedback for ${timeSince(agent.since)}. ${waiting}`;
  if (agent.state === "listening") return "An agent is waiting for your feedback.";
  if (ended) return waiting;
  return `No agent is listening. ${waiting || "What you send is kept until one is."}`;
}
