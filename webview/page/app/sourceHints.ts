/** What the dev builds of React, Svelte, Vue and Astro say about where an element is written. */
import type { SourceHint } from "../../../src/contract/places";

type Place = Omit<SourceHint, "own">;

interface Fiber {
  _debugSource?: { fileName: string; lineNumber: number; columnNumber: number };
  _debugStack?: Error;
  debugStack?: Error;
  _debugOwner?: Fiber;
  owner?: Fiber;
}

interface Annotated {
  __svelte_meta?: { loc?: { file: string; line: number; column: number } };
  __vueParentComponent?: { type: { __file?: string } };
}

const MAX_HINTS = 8;
const ofAstro = new WeakMap<Element, Place>();

/** Astro's toolbar takes its attributes away soon after the page loads. */
export function rememberAstroSources(): void {
  const note = (element: Element): void => {
    const file = element.getAttribute("data-astro-source-file");
    const [line, column = 1] =
      element.getAttribute("data-astro-source-loc")?.split(":").map(Number) ?? [];
    if (file) ofAstro.set(element, { file, line, column: column - 1 });
  };
  new MutationObserver((records) => {
    for (const node of records.flatMap(({ addedNodes }) => [...addedNodes])) {
      if (node instanceof Element)
        [node, ...node.querySelectorAll("[data-astro-source-file]")].forEach(note);
    }
  }).observe(document, { childList: true, subtree: true });
}

/** The element's own place first, then those of its components and ancestors. */
export function sourceHints(element: Element): SourceHint[] {
  const hints: SourceHint[] = [];
  for (let at: Element | null = element; at && hints.length < MAX_HINTS; at = at.parentElement) {
    for (const [index, place] of placesOf(at).entries()) {
      if (place) hints.push({ ...place, own: at === element && index === 0 });
    }
  }
  return hints.slice(0, MAX_HINTS);
}

export function fiberOf(element: Element): Fiber | undefined {
  return Object.entries(element).find(([key]) => key.startsWith("__reactFiber$"))?.[1] as
    Fiber | undefined;
}

function placesOf(element: Element): (Place | undefined)[] {
  const { __svelte_meta: svelte, __vueParentComponent: vue } = element as Annotated;
  if (svelte?.loc)
    return [{ file: svelte.loc.file, line: svelte.loc.line, column: svelte.loc.column }];
  if (vue?.type.__file) return [{ file: vue.type.__file }];
  if (ofAstro.has(element)) return [ofAstro.get(element)];
  const places: (Place | undefined)[] = [];
  for (
    let fiber = fiberOf(element);
    fiber && places.length < 3;
    fiber = fiber._debugOwner ?? fiber.owner
  ) {
    places.push(reactPlace(fiber));
  }
  return places;
}

/** React 18 has the position. React 19 has a stack, whose second frame is the element's JSX. */
function reactPlace({ _debugSource: source, _debugStack, debugStack }: Fiber): Place | undefined {
  if (source)
    return { file: source.fileName, line: source.lineNumber, column: source.columnNumber - 1 };
  const frames = [
    ...((_debugStack ?? debugStack)?.stack ?? "").matchAll(/(\w+:\/\/\S+):(\d+):(\d+)\)?$/gm),
  ];
  const [, script, line, column] = frames[1] ?? [];
  if (!script) return undefined;
  // A server component's frame names the server's own file, behind a prefix and with a counter.
  const onServer = /^\w+:\/\/React\/[^/]+\/(.*?)(\?\d+)?$/.exec(script)?.[1];
  const file =
    onServer ??
    (script.startsWith(location.origin) ? script.slice(location.origin.length) : script);
  return { file, line: Number(line), column: Number(column) - 1, compiled: true };
}
