let laidOut: Element[] = [];

/**
 * Call before scrolling to an element. A section out of view has a guessed height, so what is in
 * it may seem to be where the next one is drawn. The one before could grow, and push it away.
 */
export function layOutAround(element: Element): void {
  const section = element.closest("dr-section");
  for (const each of laidOut) each.removeAttribute("class");
  laidOut = [section, section?.previousElementSibling].flatMap((each) => each ?? []);
  for (const each of laidOut) each.className = "laid-out";
}
