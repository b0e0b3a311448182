import { revisionOf, type MappedElement, type SourceDocument } from "../../document";

/** Text that we do not render, such as a source file of an app. It has no map. */
export class CodeDocument implements SourceDocument {
  readonly isPlainText = true;
  readonly parts = [];
  readonly definitions = "";
  readonly revision: string;

  constructor(readonly text: string) {
    this.revision = revisionOf(text);
  }

  withText(text: string): CodeDocument {
    return text === this.text ? this : new CodeDocument(text);
  }

  blocksIn(): number[] {
    return [];
  }

  elements(): readonly MappedElement[] {
    return [];
  }
}
