/** Runs in the browser: selects text with the page script's own code, and reports what it sees. */
import { Addresses } from "../../webview/page/sourceMap/addresses";
import { rangeOver, visibleEnds } from "../../webview/page/sourceMap/text";

const addresses = () => {
  const blocks = [...document.querySelectorAll("dr-block")];
  return new Addresses(blocks.length > 0 ? blocks : [document.documentElement]);
};

/** Every text of a document, by a walk that shares nothing with the product's. */
function textsIn(root) {
  const nodes = [];
  for (const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT); walker.nextNode();) {
    const node = walker.currentNode;
    if (!node.parentElement.closest("script, style, title, textarea, noscript")) nodes.push(node);
  }
  return nodes;
}

const glyphsIn = (root) =>
  textsIn(root).flatMap((node) =>
    Array.from(node.data.matchAll(/[^ \t\r\n\f]/g), ({ index }) => ({ node, offset: index })),
  );
const textOf = (root) =>
  textsIn(root)
    .map(({ data }) => data.replace(/[ \t\r\n\f]+/g, ""))
    .join("");
let glyphs = [];
const indexOf = (glyph) =>
  glyphs.findIndex(({ node, offset }) => node === glyph?.node && offset === glyph.offset);

window.probe = {
  /** Each choice is where a selection starts, as a share of the text, and how long it is. */
  select(html, choices) {
    document.open();
    document.write(html);
    document.close();
    for (const details of document.querySelectorAll("details")) details.open = true;
    glyphs = glyphsIn(document);
    const selections = choices.flatMap(([share, length]) => {
      const from = Math.floor(share * glyphs.length);
      const to = Math.min(from + length, glyphs.length - 1);
      const ends = glyphs[from] && visibleEnds(rangeOver(glyphs[from], glyphs[to]));
      if (!ends) return [];
      const place = {
        first: addresses().ofGlyph(ends.first),
        last: addresses().ofGlyph(ends.last),
      };
      return [{ place, first: indexOf(ends.first), last: indexOf(ends.last) }];
    });
    return { text: textOf(document), selections };
  },

  glyphsAt: (placements) =>
    placements.map(({ first, last }) => [first, last].map((at) => indexOf(addresses().glyph(at)))),

  textsOf: (pages) =>
    pages.map((html) => textOf(new DOMParser().parseFromString(html, "text/html"))),
};
