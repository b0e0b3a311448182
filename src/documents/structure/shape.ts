/**
 * Where a line stands in a document's structure. It leaves out all that is only a matter of style,
 * such as the markers and numbers of a list, and whether its items are paragraphs.
 */
export interface Shape {
  /** The elements around it, outermost first, such as `ol`, `li`, `ul`, `li`. */
  path: string[];
  /** What it is the start of: a list item, any other block, or only a line after a break. */
  begins: "item" | "block" | "line";
}

const STRUCTURAL = /^(ul|ol|li|blockquote|table|pre|h[1-6]|dt|dd|details|summary)$/;

/**
 * What an element adds to a path. A cell adds its column, as in `cell 2`, and nothing if its row is
 * not known. A header cell is a cell, since every Markdown table must have a header.
 */
export function stepOf(tag: string, column?: number): string | undefined {
  if (tag === "td" || tag === "th") return column === undefined ? undefined : `cell ${column}`;
  return STRUCTURAL.test(tag) ? tag : undefined;
}

export function shapeKey({ path, begins }: Shape): string {
  return [...path, begins].join(" ");
}

/**
 * A shape as it would be read from tokens that begin inside `outer`. Undefined if the line is not
 * in there.
 */
export function shapeWithin({ path, begins }: Shape, outer: readonly string[]): Shape | undefined {
  if (outer.some((step, index) => path[index] !== step)) return undefined;
  const inner = path.slice(outer.length);
  return { path: inner, begins: begins === "item" && !inner.includes("li") ? "block" : begins };
}
