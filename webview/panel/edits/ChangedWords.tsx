import type { VNode } from "preact";
import type { Wording } from "../../../src/contract/edits";
import { wordChanges } from "../../../src/documents/matching/wordChanges";

/** An edit's text, with the removed and added words marked. */
export function ChangedWords({ wording }: { wording: Pick<Wording, "before" | "after"> }): VNode {
  const changes = wordChanges(wording.before, wording.after);
  return (
    <>
      {changes.map(({ kind, text }, index) => {
        if (kind === "same") return text;
        if (kind === "removed") return <del>{text}</del>;
        // Without the arrow, a change from 6 to 4 would read as 64.
        return [
          changes[index - 1]?.kind === "removed" && <span class="arrow"> → </span>,
          <ins>{text}</ins>,
        ];
      })}
    </>
  );
}
