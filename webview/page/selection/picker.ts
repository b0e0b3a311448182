/**
 * This folder deals with what the reader has selected.
 *
 * - A pick describes a selection or an element to the host, which turns it into a source range.
 * - A subject is the part of a pick that an agent reads: the quote, its headings and its table
 *   cell.
 * - A spot describes one end of the selection, so that it can be restored after the page is
 *   rebuilt.
 */
import type { Pick, Subject } from "../../../src/contract/places";
import { sourceHints } from "../app/sourceHints";
import { originalOf } from "../editing/standIns";
import { identity } from "../served";
import { Addresses } from "../sourceMap/addresses";
import { elementOf } from "../sourceMap/text";
import { describeElement, describeSelection } from "./subjects";

/**
 * Makes picks. Their addresses are valid for `revision`, the version of the file that the page
 * shows.
 */
export class Picker {
  constructor(
    public revision: string,
    private readonly blocks: () => readonly Element[],
  ) {}

  addresses(): Addresses {
    return new Addresses(this.blocks());
  }

  /** The range must not start or end with white space. */
  range(range: Range): Pick {
    if (identity.isLive) return this.inApp(describeSelection(range), range.commonAncestorContainer);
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
    if (identity.isLive) return this.inApp(describeElement(element), element);
    return {
      revision: this.revision,
      subject: describeElement(element),
      place: this.addresses().ofElement(element) ?? null,
    };
  }
}
