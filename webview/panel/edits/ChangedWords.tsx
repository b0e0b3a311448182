import type { VNode } from "preact";
import type { Wording } from "../../../src/contract/edits";
import { wordChanges } from "../../../src/documents/matching/wordChanges";

/** An edit's text, with the removed and added words marked. */
export function ChangedWords({ wording }: { wording: Omit<Wording, "lead"> }): VNode {
  const { before, after, html } = wording;
  // An image has no words, so show its markup.
  const changes =
    before || after
      ? wordChanges(before, after)
      : wordChanges(html?.before ?? "", html?.after ?? "");
  return (
    <>
      {changes.map(({ kind, text }) => {
        if (kind === "same") return text;
        return kind === "added" ? <ins>{text}</ins> : <del>{text}</del>;
      })}
    </>
  );
}
