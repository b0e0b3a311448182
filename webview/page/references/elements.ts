/** Which elements of a page name a file. */
import { MAX_REFERENCE_LENGTH } from "../../../src/common/limits";
import type { Reference } from "../../../src/contract/page/references";
import { OPAQUE } from "../../../src/documents/glyphs";
import { namedFile } from "../../../src/documents/references";
import { identity, servedAt } from "../served";

/** Its value is the `state` of its destination. */
export const FILE_MARK = "data-dr-file";
export const CANDIDATES = "a[href], code";
/** A click on code in these is not ours to take. */
const TAKEN = `pre, a[href], button, summary, label, svg, [${OPAQUE}]`;

export function referenceOf(element: Element): Reference | undefined {
  const isLink = element instanceof HTMLAnchorElement;
  const text = isLink ? (element.getAttribute("href") ?? "") : element.textContent;
  const reference = { text, isLink };
  if (text.length > MAX_REFERENCE_LENGTH || !namedFile(reference)) return undefined;
  return (isLink ? isFromThisFile() : !element.closest(TAKEN)) ? reference : undefined;
}

export function markedAround(target: EventTarget | null): HTMLElement | undefined {
  return (target instanceof Element && target.closest<HTMLElement>(`[${FILE_MARK}]`)) || undefined;
}

/** Code that opens a file is a link for the keyboard too, but in Edit it must take the caret. */
export function mark(element: Element, state: string | undefined, isEditing: boolean): void {
  const wasMarked = element.hasAttribute(FILE_MARK);
  const isCode = element.localName === "code";
  if (!wasMarked && (!state || usedFor(element).some((name) => element.hasAttribute(name)))) return;
  const values = {
    [FILE_MARK]: state,
    "aria-description": state && state !== "found" ? "Not found in the project" : undefined,
    ...(isCode && {
      tabindex: state && !isEditing ? "0" : undefined,
      role: state && state !== "missing" && !isEditing ? "link" : undefined,
    }),
  };
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** The attributes of an element that came with its mark, and so are no part of an edit. */
export function addedTo(element: Element): string[] {
  return element.hasAttribute(FILE_MARK) ? [FILE_MARK, ...usedFor(element)] : [];
}

function usedFor({ localName }: Element): string[] {
  return localName === "code" ? ["aria-description", "tabindex", "role"] : ["aria-description"];
}

/** A `base` element, or a script that rewrites the address, gives links another meaning. */
function isFromThisFile(): boolean {
  return (
    identity.isRendered || document.baseURI.split(/[?#]/)[0] === servedAt.href.split(/[?#]/)[0]
  );
}
