import { revisionOf, type MappedElement, type SourceDocument } from "../document";

/** A source file of an app. We do not render it, so it has text and no map. */
export class CodeDocument implements SourceDocument {
  readonly kind = "code";
  readonly revision: string;

  constructor(readonly text: string) {
    this.revision = revisionOf(text);
  }

  blocksIn(): number[] {
    return [];
  }

  elements(): readonly MappedElement[] {
    return [];
  }
}
