import type { VNode } from "preact";
import type { ReviewView } from "../../../src/contract/panel/panelMessages";
import { Button } from "../ui/Button";
import { ListItem } from "../ui/ListItem";
import { AskForm } from "./AskForm";
import { ASKING_ITEM, type Asking } from "./asking";

/** One entry of the drawer, which is in turn a quiet button, the form, and the run's progress. */
export function AskReviewers({ asking, view }: { asking: Asking; view: ReviewView }): VNode | null {
  const { isOffered, running, failure } = asking.state;
  if (!running && !asking.isOpen && (!isOffered || view.ended)) return null;
  const isQuiet = !running && !asking.isOpen && !failure;
  return (
    <ListItem class={isQuiet ? "asking idle" : "asking"} data-item={ASKING_ITEM}>
      {running ? (
        <div key="run">
          <div class="row">
            <strong>{running.title}</strong>
            <Button class="link actions" once onClick={() => asking.cancel()}>
              Cancel
            </Button>
          </div>
          <p class="landing" aria-live="polite">
            {running.progress}
          </p>
        </div>
      ) : asking.isOpen ? (
        <AskForm asking={asking} hasUnsaved={view.unsaved.length > 0} />
      ) : (
        <div key="idle">
          {failure && <p role="alert">{failure}</p>}
          <Button
            class="link"
            title="Have reviewers who know nothing of your agent's conversation read this first"
            onClick={() => asking.open()}
          >
            Ask fresh reviewers…
          </Button>
        </div>
      )}
    </ListItem>
  );
}
