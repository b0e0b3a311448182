import highlighter from "highlight.js/lib/common";
import { provide } from "./provide";

/** Colouring more than this would hold up the page. */
const MAX_LENGTH = 100_000;

provide((element, source) => {
  const language = element.dataset.language ?? "";
  if (source.length > MAX_LENGTH || !highlighter.getLanguage(language)) return;
  // Replacing the text would take away a selection that the reader has already made in it.
  if (getSelection()?.containsNode(element, true)) return;
  element.innerHTML = highlighter.highlight(source, { language }).value;
});
