import type { SentEdit } from "../../../../contract/stored/storedReview";
import { placeOfWords, type EditWriter, type WriterContext } from "../../../apply/editWriter";
import type { MarkdownDocument } from "../markdownDocument";
import { MarkdownEdits, type MarkdownEdit } from "./markdownEdits";

export function markdownEditWriter(document: MarkdownDocument, context: WriterContext): EditWriter {
  const markdown = new MarkdownEdits(document, /\.mdx$/i.test(context.path));
  const located = (edit: SentEdit): MarkdownEdit => {
    const { change, before, after } = edit;
    if (!change) return { sentences: placeOfWords(edit, context), before, after };
    const { from, to } = change;
    return {
      ...change,
      says: after,
      from: from && context.place(from, edit),
      to: to && { ...to, place: context.place(to.origin, edit) },
    };
  };
  return { add: (edits) => markdown.add(edits.map(located)), text: () => markdown.text };
}
