import { glyphsOf } from "../../src/contract/glyphs";
import type { ChangeMark } from "../../src/contract/pageMessages";
import type { Addresses } from "./addresses";
import { pageTextNodes } from "./pageText";
import { reveal } from "./reveal";
import { glyphAt, lineBox, rangeOver, type Glyph } from "./text";

export const REMOVED_TAG = "dr-removed";

const STYLE = `
  ::highlight(doc-review-added) { background-color: rgb(70 190 90 / 0.3); text-decoration: underline rgb(40 160 70) 2px; }
  ::highlight(doc-review-change) { background-color: rgb(70 190 90 / 0.55); }`;

interface Split {
  node: Text;
  /** What we left in `node`. If that has changed, a script owns the text again. */
  head: string;
  tail: Text;
}

/**
 * Marks the words that came and went. Removed words need a place in the line, so text nodes are
 * split for them, and joined again before anything else touches the page. The words themselves
 * are in a shadow root, where the source map does not count them.
 */
export class ChangeMarks {
  marks: ChangeMark[] = [];
  private readonly sheet = new CSSStyleSheet();
  private shown: { added?: Range; removed?: HTMLElement }[] = [];
  private splits: Split[] = [];
  private current = -1;

  constructor() {
    this.sheet.replaceSync(STYLE);
  }

  paint(addresses: Addresses): void {
    this.clear();
    if (this.marks.length === 0) return;
    if (!document.adoptedStyleSheets.includes(this.sheet))
      document.adoptedStyleSheets.push(this.sheet);
    const counted = glyphFinder();
    const find = (place: ChangeMark["first"]): Glyph | undefined =>
      place === null
        ? undefined
        : typeof place === "number"
          ? counted(place)
          : addresses.glyph(place);
    const found = this.marks.map((mark) => ({
      mark,
      first: find(mark.first),
      last: find(mark.last),
    }));
    // From the end, so that a split moves none of the places that are still to come.
    this.shown = found
      .reverse()
      .map(({ mark, first, last }) => {
        const added = first && last && rangeOver(first, last);
        return { added, removed: mark.removed ? this.insert(mark, first, added) : undefined };
      })
      .reverse();
    CSS.highlights.set(
      "doc-review-added",
      new Highlight(...this.shown.flatMap(({ added }) => added ?? [])),
    );
    this.emphasise();
  }

  clear(): void {
    for (const { removed } of this.shown) removed?.remove();
    for (const { node, head, tail } of this.splits.reverse()) {
      if (node.data === head) node.appendData(tail.data);
      tail.remove();
    }
    [this.shown, this.splits] = [[], []];
    CSS.highlights.delete("doc-review-added");
    CSS.highlights.delete("doc-review-change");
  }

  show(index: number): void {
    this.current = index;
    this.emphasise();
    const { added, removed } = this.shown[index] ?? {};
    const element = removed ?? added?.startContainer.parentElement;
    if (element) reveal(removed ?? added ?? element, element);
  }

  private emphasise(): void {
    const added = this.shown[this.current]?.added;
    CSS.highlights.set("doc-review-change", added ? new Highlight(added) : new Highlight());
    for (const [index, { removed }] of this.shown.entries()) {
      const words = removed?.shadowRoot?.querySelector("del");
      if (words) words.style.background = `rgb(240 80 80 / ${index === this.current ? 0.5 : 0.25})`;
    }
  }

  private insert(
    { removed, side, ownLine }: ChangeMark,
    beside?: Glyph,
    added?: Range,
  ): HTMLElement {
    const host = document.createElement(REMOVED_TAG);
    const words = document.createElement("del");
    words.textContent = removed;
    Object.assign(words.style, {
      whiteSpace: "pre-line",
      userSelect: "none",
      marginInline: "0.15em",
    });
    host.attachShadow({ mode: "open" }).append(words);
    if (ownLine) Object.assign(host.style, { display: "block", marginBlock: "0.5em" });
    if (!beside) document.body.append(host);
    else if (ownLine && lineBox(beside.node).matches("p, h1, h2, h3, h4, h5, h6, pre, li"))
      lineBox(beside.node)[side](host);
    else {
      const { node } = beside;
      const tail = node.splitText(beside.offset + Number(side === "after"));
      this.splits.push({ node, head: node.data, tail });
      tail.before(host);
      added?.setStart(tail, 0);
    }
    return host;
  }
}

/** Finds glyphs by their count from the top of the page. They must be asked for in order. */
function glyphFinder(): (index: number) => Glyph | undefined {
  let nodes: Text[] | undefined;
  let [at, passed] = [0, 0];
  return (index) => {
    for (nodes ??= pageTextNodes(); at < nodes.length; at++) {
      const { length } = glyphsOf(nodes[at]?.data ?? "");
      if (index < passed + length) return glyphAt(nodes.slice(at, at + 1), index - passed);
      passed += length;
    }
    return undefined;
  };
}
