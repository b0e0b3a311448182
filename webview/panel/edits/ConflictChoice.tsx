import type { VNode } from "preact";
import type { EditView } from "../../../src/contract/panel/panelMessages";
import { textOf } from "../../../src/documents/markup";
import { wordChanges, type WordChange } from "../../../src/documents/matching/wordChanges";
import { Button } from "../ui/Button";

interface ConflictChoiceProps {
  edit: EditView;
  /** The text that someone else wrote in the same place. */
  theirs: string;
  onKeepMine: () => void;
  onUseTheirs: () => void;
}

export function ConflictChoice({
  edit,
  theirs,
  onKeepMine,
  onUseTheirs,
}: ConflictChoiceProps): VNode {
  const changes = wordChanges(theirs, textOf(edit.after));
  return (
    <>
      <p>Conflict: the file changed where you edited. This is not sent until you choose.</p>
      <dl>
        <dt>Yours</dt>
        <Version words={changes.filter(({ kind }) => kind !== "removed")} ifEmpty="(deleted)" />
        <dt>Theirs</dt>
        <Version words={changes.filter(({ kind }) => kind !== "added")} ifEmpty="(removed)" />
      </dl>
      <div class="row">
        <Button class="primary" onClick={onKeepMine}>
          Keep mine
        </Button>
        <Button class="secondary" onClick={onUseTheirs}>
          Use theirs
        </Button>
      </div>
    </>
  );
}

/** One side's text. The words that the other side lacks are bold. */
function Version({ words, ifEmpty }: { words: WordChange[]; ifEmpty: string }): VNode {
  if (words.length === 0) return <dd>{ifEmpty}</dd>;
  return (
    <dd>{words.map(({ kind, text }) => (kind === "same" ? text : <strong>{text}</strong>))}</dd>
  );
}
