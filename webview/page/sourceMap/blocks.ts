import { OPAQUE } from "../../../src/documents/glyphs";
import { lineBox } from "./text";

export const CONTROLS =
  "a[href], button, input, select, textarea, summary, label, [role=button], [role=tab], [role=link]";

export const WHOLES = `img, svg, canvas, video, audio, iframe, button, input, select, textarea, [${OPAQUE}]`;

/** The thing that a comment on this element would be about: a picture or control, else its block. */
export function blockAround(element: Element): Element | undefined {
  let whole: Element | undefined;
  for (
    let found = element.closest(WHOLES);
    found;
    found = found.parentElement?.closest(WHOLES) ?? null
  ) {
    whole = found;
  }
  const block = whole ?? lineBox(element);
  return isFrame(block) ? undefined : block;
}

/** The page itself, and Markdown's wrappers: never something to comment on, move or delete. */
export function isFrame(element: Element): boolean {
  return element.matches("html, body, dr-section, dr-block, main:has(> dr-section)");
}
