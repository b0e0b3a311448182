import { OPAQUE } from "../../../src/documents/glyphs";
import { lineBox } from "./text";

export const CONTROLS =
  "a[href], button, input, select, textarea, summary, label, [role=button], [role=tab], [role=link]";

/** Elements that are commented on as a whole, such as pictures and controls. */
export const INDIVISIBLE = `img, svg, canvas, video, audio, iframe, button, input, select, textarea, [${OPAQUE}]`;

/**
 * What a comment on this element would be about: the picture or control that it is in, or its
 * block.
 */
export function blockAround(element: Element): Element | undefined {
  let whole: Element | undefined;
  for (
    let found = element.closest(INDIVISIBLE);
    found;
    found = found.parentElement?.closest(INDIVISIBLE) ?? null
  ) {
    whole = found;
  }
  const block = whole ?? lineBox(element);
  return isPageWrapper(block) ? undefined : block;
}

/**
 * Whether an element is the page itself or one of our Markdown wrappers. These cannot be commented
 * on or edited.
 */
export function isPageWrapper(element: Element): boolean {
  return element.matches("html, body, dr-section, dr-block, main:has(> dr-section)");
}
