/** The words of one pasted line, with their emphasis and links and none of their styling. */
import { isSafeLink } from "../../../../src/documents/links";
import { BLOCK_TAGS } from "../../../../src/documents/markup";
import { make } from "../nodes";
import { relativeAddress } from "./addresses";

/** Outermost first, so that one link holds all of its words. */
const MARK_TAGS = ["a", "strong", "em", "s", "sub", "sup", "code"] as const;
type MarkTag = (typeof MARK_TAGS)[number];

/** The inline tags around some text. A link's value is its address. */
export type Marks = Partial<Record<MarkTag, string | boolean>>;

/** Some text, a picture, a checkbox or a line break. */
export interface Run {
  content: string | Element;
  marks: Marks;
}

const FIXED_WIDTH = /^["']?(?:[^,]*\b(?:mono|monospace|courier|consolas|menlo|monaco)\b)/i;

export function hasFixedWidthFont(element: HTMLElement): boolean {
  return FIXED_WIDTH.test(element.style.fontFamily);
}

/**
 * The marks inside an element. Styles are checked before tags, because word processors use styles,
 * and wrap everything in a `<b>` that is styled as not bold.
 */
export function marksInside(element: HTMLElement, outer: Marks): Marks {
  if (BLOCK_TAGS.has(element.localName)) return outer;
  const { fontWeight, fontStyle, textDecoration, verticalAlign } = element.style;
  const href = element.matches("a") ? element.getAttribute("href") : null;
  const is = (selector: string): boolean => element.matches(selector);
  return {
    a: href && isSafeLink(href) ? relativeAddress(href) : outer.a,
    strong: fontWeight ? /bold|[6-9]00/.test(fontWeight) : is("b, strong") || outer.strong,
    em: fontStyle ? fontStyle === "italic" : is("i, em") || outer.em,
    s: is("s, del, strike") || textDecoration.includes("line-through") || outer.s,
    sub: is("sub") || verticalAlign === "sub" || outer.sub,
    sup: is("sup") || verticalAlign === "super" || outer.sup,
    code: is("code, kbd, samp, tt") || hasFixedWidthFont(element) || outer.code,
  };
}

const isSpace = (run?: Run): boolean => typeof run?.content === "string" && !run.content.trim();
const isBreak = (run?: Run): boolean => run?.content instanceof HTMLBRElement;

/** Empty if the line shows nothing. */
export function lineNodes(runs: readonly Run[]): Node[] {
  const pieces = runs.flatMap(({ content, marks }): Run[] =>
    typeof content === "string"
      ? (content.match(/\s+|\S(?:[^]*\S)?/g) ?? []).map((text) => ({ content: text, marks }))
      : [{ content, marks }],
  );
  const isShown = (run: Run): boolean => !isSpace(run) && !isBreak(run);
  const [first, last] = [pieces.findIndex(isShown), pieces.findLastIndex(isShown)];
  if (first < 0) return [];
  const kept: Run[] = [];
  for (const [index, piece] of pieces.entries()) {
    const isOutside = index < first || index > last;
    // At either end, a space was copied on purpose, but a line end is the layout of the markup.
    if (isOutside && (typeof piece.content !== "string" || piece.content.includes("\n"))) continue;
    if (!isSpace(piece) || !(isSpace(kept.at(-1)) || isBreak(kept.at(-1)))) kept.push(piece);
  }
  // Markdown cannot start or end emphasis with a space.
  const spaced = kept.map((run, index) =>
    isSpace(run) ? { ...run, marks: shared(run, kept[index - 1], kept[index + 1]) } : run,
  );
  return nest(spaced, MARK_TAGS);
}

function shared({ marks }: Run, before?: Run, after?: Run): Marks {
  const tags = MARK_TAGS.filter((tag) =>
    [before, after].every((run) => run?.marks[tag] === marks[tag]),
  );
  return Object.fromEntries(tags.map((tag) => [tag, marks[tag]]));
}

/** Neighbours with the same mark share one element. */
function nest(runs: readonly Run[], [tag, ...inner]: readonly MarkTag[]): Node[] {
  if (!tag)
    return runs.map(({ content }) =>
      typeof content === "string" ? new Text(content.replace(/\s+/g, " ")) : content,
    );
  const groups: { mark: string | boolean; runs: Run[] }[] = [];
  for (const run of runs) {
    const mark = run.marks[tag] ?? false;
    const last = groups.at(-1);
    if (last?.mark === mark) last.runs.push(run);
    else groups.push({ mark, runs: [run] });
  }
  return groups.flatMap((group) => {
    const nodes = nest(group.runs, inner);
    if (!group.mark) return nodes;
    const element = make(tag, ...nodes);
    if (typeof group.mark === "string") element.setAttribute("href", group.mark);
    return [element];
  });
}
