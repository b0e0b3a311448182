import type { SentEdit } from "../../contract/stored/storedReview";
import { fragmentTokens } from "../../documents/splice/sourceTokens";
import { describeStructure } from "../../feedback/structure/describeStructure";

/** Version 0.1 stored only an edit's markup, so its sentences are worked out from that. */
export function structureOfSent({ structure, html }: SentEdit): string[] | undefined {
  if (structure || !html) return structure;
  const steps = describeStructure(fragmentTokens(html.before), fragmentTokens(html.after));
  return steps.length > 0 ? steps : undefined;
}
