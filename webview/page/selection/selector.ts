import { originalOf } from "../editing/standIns";

/** A CSS selector for exactly this element, from the nearest ancestor with an id of its own. */
export function selectorOf(element: Element): string {
  if (originalOf(element) !== element) return selectorOf(originalOf(element));
  const parent = element.parentElement;
  if (element.id && document.getElementById(element.id) === element) {
    return `#${CSS.escape(element.id)}`;
  }
  const tag = CSS.escape(element.localName);
  if (!parent || element === document.body) return tag;
  const twins = [...parent.children].filter(
    (child) => child.localName === element.localName && originalOf(child) === child,
  );
  const position = twins.length > 1 ? `:nth-of-type(${twins.indexOf(element) + 1})` : "";
  return `${selectorOf(parent)} > ${tag}${position}`;
}
