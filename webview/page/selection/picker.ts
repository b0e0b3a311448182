import type { Pick, Subject } from "../../../src/contract/places";
import { Addresses } from "../sourceMap/addresses";
import { sourceHints } from "../app/sourceHints";
import { originalOf } from "../editing/standIns";
import { identity } from "../served";
import { describeElement, describeSelection } from "./subjects";
import { elementOf } from "../sourceMap/text";

/** Names parts of the page in the terms of the revision that it shows. */
export class Picker {
  constructor(
    public revision: string,
    private readonly blocks: () => readonly Element[],
  ) {}

  addresses(): Addresses {
    return new Addresses(this.blocks());
  }

  /** The range must start and end with a glyph. */
  range(range: Range): Pick {
    if (identity.kind === "app")
      return this.inApp(describeSelection(range), range.commonAncestorContainer);
    const addresses = this.addresses();
    const first = addresses.ofGlyph({
      node: range.startContainer as Text,
      offset: range.startOffset,
    });
    const last = addresses.ofGlyph({
      node: range.endContainer as Text,
      offset: range.endOffset - 1,
    });
    return {
      revision: this.revision,
      subject: describeSelection(range),
      place: first && last ? { first, last } : null,
    };
  }

  private inApp(subject: Subject, node: Node): Pick {
    const element = elementOf(node);
    return {
      revision: this.revision,
      subject,
      place: null,
      hints: sourceHints(originalOf(element)),
    };
  }

  element(element: Element): Pick {
    if (identity.kind === "app") return this.inApp(describeElement(element), element);
    return {
      revision: this.revision,
      subject: describeElement(element),
      place: this.addresses().ofElement(element) ?? null,
    };
  }
}
