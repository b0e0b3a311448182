import type { VNode } from "preact";
import type { ReviewView } from "../../../src/contract/panel/panelMessages";
import { isUnsent } from "../../../src/feedback/draftList";
import { Thumbnails } from "../comments/Thumbnails";
import { Button } from "../ui/Button";
import type { Focus } from "../ui/focus";
import { Icon } from "../ui/Icon";
import { isSubmit, MODIFIER } from "../ui/keys";
import { plural } from "../ui/words";
import { AgentNotice } from "./AgentNotice";
import { sendBatch, type BatchSources } from "./sending";

interface SendFormProps extends BatchSources {
  focus: Focus;
}

/** The bottom of the drawer: the overall note, and the buttons that act on the whole review. */
export function SendForm(props: SendFormProps): VNode {
  const { client, editing, screenshots, focus } = props;
  const { view, sending } = client;
  const { images = [], unsaved = [] } = view ?? {};
  const comments = view ? countCommentsToSend(view) : 0;
  const unsentEdits = editing.unsent.length;
  const edits = unsentEdits - editing.heldBack.length;
  const canSend = !sending && (comments + edits + images.length > 0 || Boolean(view?.note.trim()));

  const sendByKey = (event: KeyboardEvent): void => {
    if (!isSubmit(event)) return;
    event.stopPropagation();
    if (canSend) sendBatch(props);
  };

  return (
    <footer>
      {view && (
        <AgentNotice view={view} onCopy={(text) => client.ask({ type: "writeClipboard", text })} />
      )}
      {unsaved.length > 0 && (
        <p class="agent-notice">
          <span>
            The agent cannot see your unsaved changes to{" "}
            {unsaved.map((file) => view?.files[file]?.name).join(", ")}.
          </span>{" "}
          <Button class="link" onClick={() => client.ask({ type: "saveFiles" })}>
            Save now
          </Button>
        </p>
      )}
      <textarea
        aria-label="Overall note"
        placeholder="Overall note"
        ref={focus.note}
        value={view?.note}
        // A keystroke during a Send would bring back the note that was just sent.
        readOnly={sending}
        onInput={({ currentTarget }) => client.change({ type: "note", text: currentTarget.value })}
        onPaste={(event) => screenshots.paste(event, null)}
        onKeyDown={sendByKey}
      />
      <Thumbnails
        images={images}
        screenshots={screenshots}
        onRemove={(image) => screenshots.remove(image, null)}
      />
      <span class="hint">{sending ? "Sending…" : summaryOf(comments, edits)}</span>
      <div class="row">
        <Button
          class="secondary"
          title="Tell the agent to stop waiting. Unsent work is kept."
          disabled={view?.ended}
          onClick={() => client.change({ type: "end", ended: true })}
        >
          End review
        </Button>
        <Button
          class="secondary"
          title="Take back every unsent edit. This can be undone."
          disabled={unsentEdits === 0}
          onClick={() => editing.revertAll()}
        >
          Revert all
        </Button>
        <Button
          class="primary"
          title={`${MODIFIER}+Enter in the note`}
          disabled={!canSend}
          onClick={() => sendBatch(props)}
        >
          <Icon name="send" />
          Send to agent
        </Button>
      </div>
    </footer>
  );
}

/** Counts the comment that is open in the composer too, because Send saves it first. */
function countCommentsToSend({ comments, composing }: ReviewView): number {
  return comments.filter(
    (comment) => isUnsent(comment) || (comment.id === composing && comment.draft?.trim()),
  ).length;
}

function summaryOf(comments: number, edits: number): string {
  const counts = [
    comments > 0 && plural(comments, "comment"),
    edits > 0 && plural(edits, "edit"),
  ].filter(Boolean);
  return counts.length > 0 ? `${counts.join(" and ")} to send` : "";
}
