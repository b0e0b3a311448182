/**
 * Converts between DOM nodes and an edit's tokens, leaving out whatever doc-review added to the
 * page.
 */
import { OPAQUE, OWN_ATTRIBUTES } from "../../../src/documents/glyphs";
import {
  escapeText,
  htmlOf,
  PASTED_IMAGE,
  tokensOf,
  VOID_TAGS,
  type Token,
  type Unit,
} from "../../../src/documents/markup";
import { NOTE_TAG } from "../highlights/changeNote";
import { addedTo } from "../references/elements";
import { LISTING_PART } from "../rendered/selectors";
import { ownUrl } from "../served";
import { isAtom, isLeftEmpty, isPlaceholder, SOFT_SPACE } from "./nodes";
import { slotOfMarker } from "./slot";
import { isConcealed } from "./standIns";

/** The element that each token was read from, so that `buildNodes` can reuse it. */
const elements = new WeakMap<Token, Element>();

/** With `original`, reads the nodes as they were before any unsent edits inside them. */
export function readTokens(nodes: Iterable<Node>, original = false): Token[] {
  const tokens: Token[] = [];
  const top = new Set(nodes);
  const add = (token: Token): void => {
    const last = tokens.at(-1);
    if ("text" in token && last && "text" in last)
      tokens[tokens.length - 1] = { text: last.text + token.text };
    else if (!("text" in token) || token.text) tokens.push(token);
  };
  const visit = (siblings: Iterable<Node>): void => {
    let skipTo: Node | undefined;
    for (const node of siblings) {
      const slot = original ? slotOfMarker(node) : undefined;
      if (skipTo) skipTo = node === skipTo ? undefined : skipTo;
      else if (slot && !slot.sent && node === slot.home) slot.before.forEach(add);
      else if (slot && !slot.sent) skipTo = slot.end;
      else if ((isConcealed(node) && !top.has(node)) || node.nodeName.toLowerCase() === NOTE_TAG)
        continue;
      else if (node instanceof Text) add({ text: node.data.replaceAll(SOFT_SPACE, " ") });
      else if (
        !(node instanceof Element) ||
        isPlaceholder(node) ||
        (!original && isLeftEmpty(node))
      )
        continue;
      else if (node.matches(`dr-block code[data-language] span, ${LISTING_PART}`))
        visit(node.childNodes);
      else {
        const token = startOf(node);
        elements.set(token, node);
        add(token);
        if ("atom" in token) continue;
        visit(node.childNodes);
        add({ close: node.localName });
      }
    }
  };
  visit(top);
  return tokens;
}

function startOf(element: Element): Token {
  const tag = element.localName;
  const attributes = Object.fromEntries(
    [...element.attributes]
      .filter(({ name }) => !OWN_ATTRIBUTES.has(name) && /^[^"'=]+$/.test(name))
      .filter(({ name }) => !addedTo(element).includes(name))
      .map(({ name, value }) => [name, value]),
  );
  if (element.hasAttribute("data-dr-slug")) delete attributes.id;
  if (element.matches("dr-block input")) delete attributes.disabled;
  if (element.matches("dr-block span.aside")) attributes["aria-expanded"] = "false";
  const images = ownUrl("images/");
  if (attributes.src?.startsWith(images))
    attributes.src = PASTED_IMAGE + attributes.src.slice(images.length);
  if (!isAtom(element)) return { open: tag, attributes };
  if (VOID_TAGS.has(tag)) return { atom: tag, attributes };
  const html = element.hasAttribute(OPAQUE)
    ? escapeText(element.getAttribute("data-dr-source") ?? element.textContent)
    : element.innerHTML.replace(/ data-dr="\d+"/g, "");
  return { atom: tag, attributes, html };
}

/**
 * Builds nodes from units. An element that the page already has is reused, with its listeners and
 * state.
 */
export function buildNodes(units: readonly Unit[]): ChildNode[] {
  const root = new DocumentFragment();
  const open: ParentNode[] = [root];
  for (const token of tokensOf(units)) {
    const parent = open.at(-1) ?? root;
    if ("text" in token) parent.append(token.text);
    else if ("close" in token) open.pop();
    else {
      const element = elements.get(token) ?? create(token);
      if ("open" in token) element.replaceChildren();
      parent.append(element);
      if ("open" in token) open.push(element);
    }
  }
  return [...root.childNodes];
}

function create(token: Extract<Token, { attributes: unknown }>): Element {
  const { src } = token.attributes;
  const pasted = src?.startsWith(PASTED_IMAGE) && {
    src: ownUrl(`images/${src.slice(PASTED_IMAGE.length)}`),
  };
  const template = document.createElement("template");
  template.innerHTML = htmlOf({ ...token, attributes: { ...token.attributes, ...pasted } });
  // Not made with `make`, so it counts as the author's element. An emptied cell then stays a cell.
  const element = template.content.firstElementChild ?? document.createElement("span");
  // A Markdown formula or footnote mark must stay editable only as a whole.
  if ("atom" in token && !isAtom(element)) element.toggleAttribute(OPAQUE, true);
  return element;
}
