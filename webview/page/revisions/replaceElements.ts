/** Changes a few elements of a long block or page, so that the rest need not be laid out again. */
import type { ElementPatch } from "../../../src/contract/page/pageMessages";
import { STAMP } from "../../../src/documents/glyphs";
import { parseHtml } from "../parseHtml";
import { changeListing } from "../rendered/longListings";
import { noteReplaced, type Addresses } from "../sourceMap/addresses";

/** Returns false, and changes nothing, if the page does not have the elements as the host does. */
export function replaceElements(patch: ElementPatch, addresses: Addresses): boolean {
  const block = addresses.element({ ...patch, element: 0 });
  // One search is quicker than a list of all the stamps, which the patch would outdate.
  const first = block?.querySelector(`[${STAMP}="${patch.element}"]`);
  const fresh = parseHtml(patch.html);
  const [wanted] = fresh.children;
  if (!block || !first || first.localName !== wanted?.localName) return false;
  const shown = siblingsFrom(first, patch.lines);
  if (patch.old !== undefined && !isAsWritten(first, shown, patch.old)) return false;

  const [old, stamped] = [shown, [...fresh.children]].map((nodes) => nodes.flatMap(stampedIn)) as [
    Element[],
    Element[],
  ];
  if (old.length + patch.added !== stamped.length) return false;
  if (shown.length + fresh.childNodes.length === 2 && changeListing(first, wanted)) return true;
  for (const each of patch.added === 0 ? [] : block.querySelectorAll(`[${STAMP}]`)) {
    const stamp = Number(each.getAttribute(STAMP));
    if (stamp >= patch.element + old.length) each.setAttribute(STAMP, `${stamp + patch.added}`);
  }
  first.before(fresh);
  for (const node of shown) node.remove();
  noteReplaced(block, old, stamped);
  return true;
}

/** So many elements, with the white space between them. */
function siblingsFrom(first: Element, count: number): ChildNode[] {
  const nodes: ChildNode[] = [];
  for (
    let node: ChildNode | null = first, left = count;
    node && left > 0;
    node = node.nextSibling
  ) {
    nodes.push(node);
    if (node instanceof Element) left--;
  }
  return nodes;
}

/** The browser may have repaired the markup around them, and a new link would end one that they are in. */
function isAsWritten(first: Element, shown: ChildNode[], html: string): boolean {
  const { childNodes } = parseHtml(html);
  const isEqual =
    childNodes.length === shown.length &&
    shown.every((node, at) => node.isEqualNode(childNodes.item(at)));
  return isEqual && first.textContent.trim() !== "" && !first.closest("a, svg, math");
}

function stampedIn(node: Node): Element[] {
  return node instanceof Element ? [node, ...node.querySelectorAll(`[${STAMP}]`)] : [];
}
