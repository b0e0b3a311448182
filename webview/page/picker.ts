import type { Pick } from "../../src/contract/places";
import { Addresses } from "./addresses";
import { describeElement, describeSelection } from "./subjects";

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

  element(element: Element): Pick {
    return {
      revision: this.revision,
      subject: describeElement(element),
      place: this.addresses().ofElement(element) ?? null,
    };
  }
}
