/**
 * A framework such as React breaks when its nodes are moved or removed. So in an app, the person
 * edits a copy of the element, called a stand-in. The original stays where it is, hidden, and the
 * framework keeps updating it.
 */

/** Thrown to restart an action, because the nodes that it was working on now have stand-ins. */
export class StartAgain extends Error {}

const copies = new WeakMap<Node, Node>();
const originals = new WeakMap<Node, Node>();
const concealed = new WeakSet<Node>();

export function isConcealed(node: Node): boolean {
  return concealed.has(node);
}

/** The node that the reader sees in place of this one. */
export function shownFor<Kind extends Node>(node: Kind): Kind {
  const copy = copies.get(node) as Kind | undefined;
  return copy?.isConnected ? shownFor(copy) : node;
}

/** The framework's node that this one stands in for. */
export function originalOf<Kind extends Node>(node: Kind): Kind {
  const original = originals.get(node) as Kind | undefined;
  return original ? originalOf(original) : node;
}

/** Copies a node, leaving out slot markers and hidden originals. */
export function copyOf<Kind extends Node>(node: Kind): Kind {
  const copy = node.cloneNode(false) as Kind;
  for (const child of node.childNodes) {
    if (!(child instanceof Comment) && !isConcealed(child)) copy.appendChild(copyOf(child));
  }
  copies.set(node, copy);
  originals.set(copy, node);
  return copy;
}

/** Hides an element without changing its attributes. Returns a function that shows it again. */
export function conceal(element: Element): () => void {
  const hidden = { display: "none" };
  const animation = element.animate([hidden, hidden], { fill: "both" });
  animation.persist();
  concealed.add(element);
  return () => {
    animation.cancel();
    concealed.delete(element);
  };
}

export function moveSelectionToStandIns(): void {
  const selection = getSelection();
  if (!selection?.anchorNode || !selection.focusNode) return;
  const end = (node: Node, offset: number): [Node, number] => {
    const shown = shownFor(node);
    return [
      shown,
      Math.min(offset, shown instanceof Text ? shown.length : shown.childNodes.length),
    ];
  };
  selection.setBaseAndExtent(
    ...end(selection.anchorNode, selection.anchorOffset),
    ...end(selection.focusNode, selection.focusOffset),
  );
}

/** A stand-in has none of the app's listeners, so pass a click on to the original button. */
export function forwardButtonClick(event: Event, target: Element): void {
  const button = target.closest("button");
  if (!button || originalOf(button) === button) return;
  event.preventDefault();
  originalOf(button).click();
}
