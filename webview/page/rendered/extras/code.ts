import highlighter from "highlight.js/lib/common";
import { LONG_LISTING } from "../longListings";
import { provide } from "./provide";

provide((element, source) => {
  const language = element.dataset.language ?? "";
  if (source.length > LONG_LISTING || !highlighter.getLanguage(language)) return;
  // Replacing the text would take away a selection that the reader has already made in it.
  if (getSelection()?.containsNode(element, true)) return;
  element.innerHTML = highlighter.highlight(source, { language }).value;
});
