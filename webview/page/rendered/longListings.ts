/**
 * A browser lays out and paints all of a code block again when one letter of it changes. So a long
 * one is shown in parts, each of which is a block to the browser and nothing to the source map.
 */
import { spliceBetween } from "../../../src/documents/splice/splice";
import { LISTING_PART } from "./selectors";

/** A longer code block is not coloured, since that would hold up the page. */
export const LONG_LISTING = 100_000;
const PART = /(?:[^\n]*\n){1,100}|[^\n]+/g;

export function splitListings(within: Element): void {
  for (const code of within.querySelectorAll("pre > code")) {
    const [text, ...others] = code.childNodes;
    if (!(text instanceof Text) || text.length <= LONG_LISTING || others.length > 0) continue;
    // Replacing the text would take away a selection that the reader has already made in it.
    if ([getSelection()?.anchorNode, getSelection()?.focusNode].includes(text)) continue;
    code.replaceChildren(...Array.from(text.data.matchAll(PART), ([lines]) => partWith(lines)));
  }
}

/** An edit may have taken the line end of a part, which then shares a line with the next. */
export function markJoinedParts(): void {
  for (const part of document.querySelectorAll(LISTING_PART))
    part.classList.toggle("joined", !part.textContent.endsWith("\n"));
}

function partWith(lines: string): Element {
  return Object.assign(document.createElement("span"), { className: "lines", textContent: lines });
}

/** Gives a code block the text of `fresh` in place. Returns false if they differ in more than that. */
export function changeListing(shown: Element, fresh: Element): boolean {
  const [texts, wanted] = [textsOfCode(shown), textsOfCode(fresh)];
  if (!texts || !wanted || frameOf(shown) !== frameOf(fresh)) return false;
  const joined = (all: Text[]): string => all.map(({ data }) => data).join("");
  const { start, end, text } = spliceBetween(joined(texts), joined(wanted));
  let ahead = 0;
  for (const node of texts) {
    // A part must keep its last line end, or a line would be shown in two halves.
    if (start >= ahead && (end < ahead + node.length || node === texts.at(-1))) {
      node.replaceData(start - ahead, end - start, text);
      return true;
    }
    ahead += node.length;
  }
  return false;
}

/** Undefined if the code has colours or marks. */
function textsOfCode(listing: Element): Text[] | undefined {
  const nodes = [...(listing.querySelector(":scope:is(pre) > code")?.childNodes ?? [])].flatMap(
    (node) => (node instanceof Element && node.matches(LISTING_PART) ? [...node.childNodes] : node),
  );
  return nodes.length > 0 && nodes.every((node) => node instanceof Text) ? nodes : undefined;
}

/** The markup of a code block, without its code. */
function frameOf(listing: Element): string {
  const frame = listing.cloneNode() as Element;
  for (const child of listing.childNodes) frame.append(child.cloneNode(child.nodeName !== "CODE"));
  return frame.outerHTML;
}
