/** Which block of the rewritten document came from which block of the original. */
import { shown, withDescendants, wording, type Block, type Item, type Passage } from "./model";

/** What a reader tells apart: a heading, paragraph, item, code block or whole table row. */
export interface Unit {
  id: number;
  tag: string;
  /** A row's cells; otherwise the one passage. */
  passages: Passage[];
  /** For a row, the header's cells. */
  columns?: Passage[];
  /** Its words without the label. In a row each also names its column. */
  terms: string[];
  text: string;
}

function unit(id: number, tag: string, passages: Passage[], columns?: Passage[]): Unit {
  const terms = passages.flatMap(({ words }, column) => {
    const prefix = columns ? `${wording(columns[column].words)}=` : "";
    return words.map((word) => prefix + shown(word));
  });
  return { id, tag, passages, columns, terms, text: terms.join(" ") };
}

export function unitsOf(blocks: Block[]): Unit[] {
  return blocks.flatMap((block) => {
    switch (block.kind) {
      case "list":
        return block.items.flatMap(withDescendants).map((item) => unit(item.id, "li", [item]));
      case "table":
        return block.rows.map(({ id, cells }) => unit(id, "tr", cells, block.rows[0].cells));
      case "heading":
        return unit(block.id, `h${block.level}`, [block]);
      default:
        return unit(block.id, block.kind === "code" ? "pre" : "p", [block]);
    }
  });
}

/** All that the element shows, so for an item also the items inside it. */
export const contentOf = ({ passages }: Unit): Item[] => passages.flatMap(withDescendants);

export class Lineage {
  private readonly heirs = new Map<Unit, Unit[]>();
  private readonly origins = new Map<Unit, Unit[]>();

  constructor(
    readonly before: Unit[],
    readonly after: Unit[],
  ) {
    const originals = new Map(before.map((unit) => [unit.id, unit]));
    for (const original of before) this.heirs.set(original, []);
    for (const heir of after) {
      const ids = new Set(
        heir.columns ? [heir.id] : heir.passages[0].words.map(({ home }) => home),
      );
      const origins = [...ids].flatMap((id) => originals.get(id) ?? []);
      this.origins.set(heir, origins);
      for (const origin of origins) this.heirs.get(origin)!.push(heir);
    }
  }

  /** None if it was deleted, and several if it was split. */
  heirsOf(original: Unit): Unit[] {
    return this.heirs.get(original)!;
  }

  /** None if it is new, and several if they were joined. */
  originsOf(heir: Unit): Unit[] {
    return this.origins.get(heir)!;
  }
}
