import type { VNode } from "preact";
import type { Wording } from "../../../src/contract/edits";
import { changesWords } from "../../../src/feedback/editSummary";
import { ChangedWords } from "./ChangedWords";

interface EditContentsProps {
  wording: Omit<Wording, "lead">;
  /** What it does besides changing words. */
  steps: readonly string[];
}

/** What an edit changes: its words, and then all else in plain sentences. */
export function EditContents({ wording, steps }: EditContentsProps): VNode {
  const hasWords = Boolean(wording.before || wording.after);
  if (!hasWords && steps.length === 0) return <>An element with no text</>;
  return (
    <>
      {(steps.length === 0 || changesWords(wording)) && (
        <span>
          <ChangedWords wording={wording} />
        </span>
      )}
      {steps.map((step) => (
        <span class="step">{step}</span>
      ))}
    </>
  );
}
