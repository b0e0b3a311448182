import type { VNode } from "preact";
import type { ChangedFile, ChangesView } from "../../../src/contract/panel/panelMessages";
import { Button, IconButton } from "../ui/Button";
import { plural } from "../ui/words";
import { ChangedFileItem } from "./ChangedFileItem";
import type { Changes } from "./changes";

interface ChangesBarProps {
  changes: Changes;
  canOpenDiff: boolean;
  onOpenFile: (file: ChangedFile) => void;
}

/** Steps through what has changed since a round, and lists the other files that changed. */
export function ChangesBar({ changes, canOpenDiff, onOpenFile }: ChangesBarProps): VNode {
  const { result, rounds, since, index } = changes;
  const hasMarks = Boolean(result?.marks.length);
  return (
    <section class="changes-bar" aria-label="Changes on this page">
      <div class="row">
        <span class="hint" aria-live="polite">
          {result ? summaryOf(result, index) : "Comparing…"}
        </span>
        {rounds.length > 1 && (
          <select
            aria-label="Compare with"
            value={since ?? undefined}
            onChange={({ currentTarget }) => changes.show(currentTarget.value)}
          >
            {rounds.map(({ id, round }) => (
              <option key={id} value={id}>
                vs. round {round}
              </option>
            ))}
          </select>
        )}
        {canOpenDiff && typeof result?.count === "number" && (
          <Button class="link" onClick={() => changes.openDiff()}>
            Open diff
          </Button>
        )}
        <IconButton
          icon="arrowUp"
          label="Previous change"
          disabled={!hasMarks}
          onClick={() => changes.step(-1)}
        />
        <IconButton
          icon="arrowDown"
          label="Next change"
          disabled={!hasMarks}
          onClick={() => changes.step(1)}
        />
      </div>
      <ul aria-label="Other changed files">
        {result?.others.map((changed) => (
          <ChangedFileItem
            key={changed.file}
            changed={changed}
            onOpen={() => onOpenFile(changed)}
          />
        ))}
      </ul>
    </section>
  );
}

function summaryOf({ count, round, marks, others }: ChangesView, index: number): string {
  if (count === null) return `This page was not part of round ${round}.`;
  if (count === 0)
    return `${others.length > 0 ? "This page has not" : "Nothing has"} changed since round ${round}.`;
  const limit = marks.length < count ? ` (the first ${marks.length} are marked)` : "";
  return `${index < 0 ? "" : `${index + 1} of `}${plural(count, "change")} since round ${round}${limit}`;
}
