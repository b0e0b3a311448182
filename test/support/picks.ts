/** What a page reports when the glyphs of a placement are selected on it. */
export function pickedAt(document, { first, last }) {
  const end = ({ block, element, glyph }) => {
    const run = document.elements(block)[element].run.nodes;
    return { block, element, glyph, run, within: 0 };
  };
  return { first: end(first), last: end(last) };
}
