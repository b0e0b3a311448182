import type { ReviewView } from "../../src/contract/panel/panelMessages";
import { button, element, plural, setText } from "./dom";

/** After this long, an agent that took a batch may well have stopped without a word. */
const LONG_WORK_MS = 10 * 60_000;
const COPIED_MS = 2000;

/** Says what will happen to a batch, and offers a prompt when no agent would get it. */
export class AgentNotice {
  private readonly text = element("span");
  private readonly copy = button("link", () => this.copyPrompt(), "Copy prompt");
  readonly element = element("p", { class: "agent-notice" }, this.text, " ", this.copy);
  private prompt = "";

  constructor(private readonly writeClipboard: (text: string) => void) {}

  show(view: ReviewView): void {
    const { agent } = view;
    this.prompt = this.copy.title = view.prompt;
    const stalled =
      agent.state === "working" && Date.now() - Date.parse(agent.since) > LONG_WORK_MS;
    this.copy.hidden = view.ended || !(agent.state === "not-listening" || stalled);
    setText(this.text, noticeFor(view));
  }

  private copyPrompt(): void {
    this.writeClipboard(this.prompt);
    setText(this.copy, "Copied");
    setTimeout(() => setText(this.copy, "Copy prompt"), COPIED_MS);
  }
}

function noticeFor({ agent, undelivered, ended }: ReviewView): string {
  const waiting =
    undelivered > 0 ? `${plural(undelivered, "batch is", "batches are")} saved and waiting.` : "";
  if (agent.state === "working") {
    return `The agent has had your feedback for ${ageOf(agent.since)}. ${waiting}`;
  }
  if (agent.state === "listening") return "An agent is waiting for your feedback.";
  if (ended) return waiting;
  return `No agent is listening. ${waiting || "What you send is kept until one is."}`;
}

export function ageOf(since: string): string {
  const minutes = Math.floor((Date.now() - Date.parse(since)) / 60_000);
  return minutes < 120 ? `${minutes || "<1"} min` : `${Math.floor(minutes / 60)} h`;
}
