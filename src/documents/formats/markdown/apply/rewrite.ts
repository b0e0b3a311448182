/** Makes changes of units in the file, and proves the result by parsing it again. */
import type { Span } from "../../../../contract/places";
import { Skipped } from "../../../apply/skipped";
import type { Unit } from "../../../markup";
import { MarkdownDocument } from "../markdownDocument";
import { Appearances } from "./appearance";
import { blocksOf, type Block, type SourceBlock } from "./blockTree";
import { traceLineage } from "./lineage";
import { printDocument } from "./printing/blockPrinter";
import { fileStyleOf, type FileStyle } from "./printing/fileStyle";
import { withAddresses } from "./printing/inlineTags";
import { PLAINLY, type Manner } from "./printing/manners";
import { Output } from "./printing/output";
import { inFileOrder, type SourceTree } from "./sourceTree";

/** Units `start` to `end` of a block. */
export interface Stretch extends Span {
  block: number;
}

/** The units that a stretch becomes. */
export interface Change extends Stretch {
  units: readonly Unit[];
  /** Its blocks are not the ones that the stretch had. */
  reshapes?: boolean;
  /** These decide the order of changes that are at the same place. */
  rank?: number;
  order?: number;
  manner?: Manner;
}

export class Rewriter {
  private readonly appearances = new Appearances();
  private readonly style: FileStyle;

  constructor(
    private readonly source: SourceTree,
    isMdx: boolean,
  ) {
    this.style = fileStyleOf(source.document.text, isMdx);
  }

  /** Undefined if the text would not show these changes, or would show any other. */
  provenText(changes: readonly Change[]): string | undefined {
    const { source, style } = this;
    const { document } = source;
    const root = this.edited(changes);
    const wanted = this.appearances.of(root.children);
    const doubtful = changes.flatMap(({ units, reshapes }) => (reshapes ? units.slice(1) : []));
    traceLineage(root, source, new Set(doubtful));
    const manners = new Map(
      changes.flatMap(({ units, manner }) =>
        units.map((unit) => [unit as Unit | undefined, manner] as const),
      ),
    );
    const addresses = new Map<string, string>();
    const text = printDocument(root, {
      ...{ source, style, out: new Output(document.text), addresses },
      mannerOf: (unit) => manners.get(unit) ?? PLAINLY,
    });
    const result = new MarkdownDocument(text, document);
    const found = this.appearances.of(
      inFileOrder(result).map((block) => ({ sealed: result.html(block) })),
    );
    // The page shows link definitions too, as they are written.
    return found === withAddresses(wanted, addresses) ? text : undefined;
  }

  private edited(changes: readonly Change[]): Block {
    const { source } = this;
    const { text, parts } = source.document;
    const order = inFileOrder(source.document);
    const touched = new Set<number | undefined>(changes.map(({ block }) => block));
    if (changes.some(({ block }) => !order.includes(block)))
      throw new Skipped("It is in a footnote inside another block. Make it by hand.");
    const old: SourceBlock = {
      tag: "body",
      units: [],
      children: [],
      span: { start: 0, end: text.length },
      isRaw: false,
    };
    const children = order.flatMap((block, at): Block[] => {
      // A list may be joined by what happens beside it, and indented code may be swallowed.
      const isAffected =
        /^(ul|ol|code)$/.test(parts[block]?.tag ?? "") &&
        (touched.has(order[at - 1]) || touched.has(order[at + 1]));
      if (!touched.has(block) && !isAffected) {
        const sealed = source.seal(block);
        old.children.push(sealed);
        return [{ ...sealed, old: sealed }];
      }
      old.children.push(...source.open(block));
      const units = changed(
        source.unitsOf(block),
        changes.filter((each) => each.block === block),
      );
      return source.within(block, blocksOf(units));
    });
    return { tag: "body", units: [], children, old };
  }
}

function changed(units: readonly Unit[], changes: readonly Change[]): Unit[] {
  const inOrder = changes.toSorted(
    (a, b) =>
      a.start - b.start ||
      a.end - b.end ||
      (a.rank ?? 0) - (b.rank ?? 0) ||
      (a.order ?? 0) - (b.order ?? 0),
  );
  let copied = 0;
  const parts = inOrder.flatMap((change) => {
    if (change.start < copied) throw new Skipped("It overlaps another edit. Make it by hand.");
    return [...units.slice(copied, change.start), ...((copied = change.end), change.units)];
  });
  return [...parts, ...units.slice(copied)];
}
