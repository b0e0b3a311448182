import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { describeUnresolved } from "../../../src/feedback/summary";
import { describeUnsent, plural } from "../../../src/feedback/words";
import type { ReviewClient } from "../connection/reviewClient";
import { Button, keepFocus } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { ALT_MODIFIERS, MODIFIER } from "../ui/keys";
import type { Finishing, Question } from "./finishing";

interface ActionBarProps {
  client: ReviewClient;
  finishing: Finishing;
  /** The open drawer has its own Send button, under the note. */
  isDrawerOpen: boolean;
  onNextOpen: () => void;
}

const GO_AHEAD = { send: "Send anyway", approve: "Approve anyway", end: "End review anyway" };

/** The bar under the page, with Approve and Send. */
export function ActionBar(props: ActionBarProps): VNode {
  const { question } = props.finishing;
  const bar = useRef<HTMLElement>(null);
  const wasAsking = useRef(false);
  // The question's buttons go away with it, and would take the keyboard focus along.
  useLayoutEffect(() => {
    const isFocusLost = document.hasFocus() && document.activeElement === document.body;
    if (wasAsking.current && !question && isFocusLost)
      bar.current?.querySelector<HTMLElement>("button:enabled")?.focus();
    wasAsking.current = Boolean(question);
  });
  return (
    <section class={question ? "action-bar asking" : "action-bar"} aria-label="Actions" ref={bar}>
      {question ? <Confirmation {...props} question={question} /> : <Actions {...props} />}
    </section>
  );
}

export function SendButton({ finishing }: { finishing: Finishing }): VNode {
  return (
    <Button
      class="primary"
      title={`${MODIFIER}+Enter in the note`}
      disabled={!finishing.canSend}
      once
      onMouseDown={keepFocus}
      onClick={() => finishing.request("send")}
    >
      <Icon name="send" />
      Send to agent
    </Button>
  );
}

function Actions({ client, finishing, isDrawerOpen, onNextOpen }: ActionBarProps): VNode {
  const { view, approval, rounds, sending } = client;
  const toSend = describeUnsent(finishing.toSend);
  const { drafts } = finishing;
  const unresolved = describeUnresolved(rounds);
  const state = [toSend && `${toSend} to send`, drafts > 0 && plural(drafts, "draft")]
    .filter(Boolean)
    .join(", ");
  const isSettled = view?.approved === true && !approval?.isStale && !toSend;
  return (
    <div class="row">
      <Button
        class="secondary"
        title={
          toSend
            ? `Let the agent go ahead, and send ${toSend} along`
            : "Let the agent go ahead with this text"
        }
        disabled={!view || sending || isSettled}
        once
        onClick={() => finishing.request("approve")}
      >
        <Icon name="check" />
        {toSend ? "Approve with notes" : approval?.isStale ? "Approve again" : "Approve"}
      </Button>
      <span class="hint">
        {sending ? "Sending…" : state}
        {!sending && !state && unresolved && !view?.approved && (
          <Button
            class="link"
            title={`Go to the next one (${ALT_MODIFIERS}+N)`}
            onClick={onNextOpen}
          >
            {unresolved}
          </Button>
        )}
      </span>
      {!isDrawerOpen && <SendButton finishing={finishing} />}
    </div>
  );
}

function Confirmation({
  client,
  finishing,
  question,
}: ActionBarProps & { question: Question }): VNode {
  const { how, concerns, hasDrafts } = question;
  const group = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => group.current?.focus(), [how]);
  return (
    <div
      role="alertdialog"
      aria-label="Before you go on"
      aria-describedby="concerns"
      tabIndex={-1}
      ref={group}
    >
      <p id="concerns">{concerns.join(" ")}</p>
      <div class="row">
        {hasDrafts && how !== "end" && (
          <Button class="primary" once onClick={() => finishing.goAhead(how, true)}>
            Include drafts
          </Button>
        )}
        <Button
          class={hasDrafts && how !== "end" ? "secondary" : "primary"}
          once
          onClick={() => finishing.goAhead(how)}
        >
          {GO_AHEAD[how]}
        </Button>
        {how !== "end" && Boolean(client.view?.unsaved.length) && (
          <Button class="secondary" onClick={() => client.ask({ type: "saveFiles" })}>
            Save files
          </Button>
        )}
        <Button class="secondary" once onClick={() => finishing.cancel()}>
          Cancel
        </Button>
      </div>
    </div>
  );
}
