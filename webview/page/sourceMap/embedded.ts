/**
 * The page's half of the map for text that an element embeds: a diagram's labels, and the text of a
 * shadow root or a frame. Such text has no stamps, so it is counted from the element that holds it.
 */
import type { ElementAddress, GlyphPlace, SelectionEnd } from "../../../src/contract/places";
import { glyphsOf, RunIndex } from "../../../src/documents/glyphs";
import type { Addresses } from "./addresses";
import { contentOf, hostOf, innerTreeChanged, innerTreeOf, type InnerTree } from "./innerTrees";
import { endsOf, GlyphList, mappedTextIn, rangeOver, type Glyph } from "./text";

/** A label of a diagram. Each of its glyphs has the number of the source's glyph that it shows. */
export type Label = (Glyph & { written: number })[];

const labels = new WeakMap<Element, Label[]>();

/** Of several labels that show the same source, the first is the one that gets the highlight. */
export function setLabels(diagram: Element, drawn: Label[]): void {
  labels.set(diagram, drawn);
  innerTreeChanged.emit();
}

/** Undefined unless the whole range is in one label or one inner tree. */
export function embeddedEnds(
  range: Range,
  addresses: Addresses,
): { first: SelectionEnd; last: SelectionEnd } | undefined {
  const { first, last } = endsOf(range);
  const host = hostOf(first.node) ?? first.node.parentElement?.closest(".diagram");
  if (!host) return undefined;
  const tree = innerTreeOf(host);
  const nodes = tree && mappedTextIn(contentOf(tree));
  const [from, to] = nodes ? [first, last].map((end) => countTo(end, nodes)) : inLabel(host, range);
  if (from === undefined || to === undefined) return undefined;
  const run = nodes ? runOf(nodes) : [sourceOf(host)];
  const template = tree && copiedTemplate(tree, run, [from, to]);
  const address = addresses.ofElement(template ?? host);
  return address && { first: endAt(address, from, run), last: endAt(address, to, run) };
}

/**
 * `holder` is the element that the text is written in. A template may have many copies, so
 * `chosenIn` says which one was meant. A part of a diagram that is not drawn stands for all of it.
 */
export function embeddedTarget(
  holder: Element,
  { first, last }: { first: GlyphPlace; last: GlyphPlace },
  chosenIn?: InnerTree,
): Range | Element | undefined {
  if (holder.matches("dr-block .diagram")) return labelOver(holder, first, last) ?? holder;
  const tree = holder instanceof HTMLTemplateElement ? chosenIn : innerTreeOf(holder);
  if (!tree) return undefined;
  const nodes = mappedTextIn(contentOf(tree));
  const run = runOf(nodes);
  const [index, glyphs] = [new RunIndex(run), new GlyphList(nodes, run)];
  const [from, to] = [first, last].map((place) => glyphs.at(index.find(place) ?? -1));
  return from && to && rangeOver(from, to);
}

/** The template that a script filled a shadow root from, if just one has these glyphs' text. */
function copiedTemplate(tree: InnerTree, run: string[], glyphs: number[]): Element | undefined {
  if (!("host" in tree)) return undefined;
  const shown = new RunIndex(run);
  const [only, another] = [...document.querySelectorAll("template")].filter(({ content }) => {
    const written = new RunIndex(runOf(mappedTextIn(content)));
    return glyphs.every((glyph) => written.find(shown.name(glyph)) !== undefined);
  });
  return another ? undefined : only;
}

function runOf(nodes: Text[]): string[] {
  return nodes.map(({ data }) => glyphsOf(data));
}

function endAt(address: ElementAddress, glyph: number, run: string[]): SelectionEnd {
  return { ...address, within: address.element, glyph, run, embedded: true };
}

function sourceOf(diagram: Element): string {
  return glyphsOf(diagram.getAttribute("data-dr-source") ?? "");
}

function countTo({ node, offset }: Glyph, nodes: Text[]): number | undefined {
  if (!nodes.includes(node)) return undefined;
  const ahead = nodes.slice(0, nodes.indexOf(node)).map(({ data }) => data);
  return glyphsOf(ahead.join("") + node.data.slice(0, offset)).length;
}

function inLabel(diagram: Element, range: Range): (number | undefined)[] {
  const ends = Object.values(endsOf(range));
  const all = labels.get(diagram) ?? [];
  for (const label of all) {
    const found = ends.map((end) =>
      label.find(({ node, offset }) => node === end.node && offset === end.offset),
    );
    if (found.includes(undefined)) continue;
    // An actor is drawn at both ends of its line, and the highlight belongs on the one that was chosen.
    labels.set(diagram, [label, ...all.filter((other) => other !== label)]);
    return found.map((glyph) => glyph?.written);
  }
  return [];
}

export function labelOver(
  diagram: Element,
  first: { glyph: number },
  last: { glyph: number },
): Range | undefined {
  const isInside = ({ written }: Label[number]): boolean =>
    first.glyph <= written && written <= last.glyph;
  // In a closed tab nothing can be seen, but the labels will be once it is opened.
  const isShown = (text?: Element | null): boolean | undefined =>
    diagram.checkVisibility() ? text?.checkVisibility() : text?.matches("svg *");
  const [most = []] = (labels.get(diagram) ?? [])
    .map((label) => label.filter(isInside))
    .filter(([glyph]) => isShown(glyph?.node.parentElement))
    .sort((a, b) => b.length - a.length);
  const [from, to] = [most[0], most.at(-1)];
  return from && to && rangeOver(from, to);
}
