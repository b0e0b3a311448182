import type { Span } from "../../../contract/places";
import { revisionOf, type WebDocument } from "../../document";
import { STAMP } from "../../glyphs";
import { firstIndex, trim } from "../../spans";
import { HtmlElement } from "./htmlElement";
import { mapOf, revisedMap, type HtmlMap } from "./htmlMap";

const PROLOGUE = /^(?:\s|<!--[^]*?-->|<\?[^>]*>|<!doctype[^>]*>)*/i;
/** The browser drops a <head> tag that follows a script, with its attributes. */
const OPENING_TAGS = /^(?:\s*<html(?=[\s>])[^<>]*>)?(?:\s*<head(?=[\s>])[^<>]*>)?/i;

/** The first offset at which a script does not change how the page is parsed. */
export function injectionPoint(html: string): number {
  const prologue = PROLOGUE.exec(html)?.[0].length ?? 0;
  return prologue + (OPENING_TAGS.exec(html.slice(prologue, prologue + 4096))?.[0].length ?? 0);
}

/**
 * An HTML file. Its start tags are stamped in the served copy and the browser builds the tree, so
 * the map never depends on two parsers repairing bad markup in the same way.
 */
export class HtmlDocument implements WebDocument {
  readonly isPlainText = false;
  readonly revision: string;
  readonly parts: WebDocument["parts"];
  readonly definitions = "";
  private readonly map: HtmlMap;
  private mapped?: HtmlElement[];

  constructor(
    readonly text: string,
    previous?: HtmlDocument,
  ) {
    this.revision = revisionOf(text);
    this.parts = [{ span: trim(text, { start: 0, end: text.length }), tag: "" }];
    this.map = (previous && revisedMap(previous.map, text)) ?? mapOf(text);
  }

  withText(text: string): HtmlDocument {
    return text === this.text ? this : new HtmlDocument(text, this);
  }

  blocksIn(): number[] {
    return [0];
  }

  elements(block: number): readonly HtmlElement[] {
    if (block !== 0) return [];
    return (this.mapped ??= this.map.tags.map(
      (tag, stamp) => new HtmlElement(this.map, stamp, tag),
    ));
  }

  stamped(injected: string): string {
    const start = injectionPoint(this.text);
    return this.text.slice(0, start) + injected + this.stampedIn({ start, end: this.text.length });
  }

  stampedIn({ start, end }: Span): string {
    const elements = this.elements(0);
    const parts: string[] = [];
    let copied = start;
    for (let stamp = firstIndex(elements, ({ nameEnd }) => nameEnd > start); ; stamp++) {
      const nameEnd = elements[stamp]?.nameEnd ?? Infinity;
      if (nameEnd > end) break;
      parts.push(`${this.text.slice(copied, nameEnd)} ${STAMP}="${stamp}"`);
      copied = nameEnd;
    }
    return parts.join("") + this.text.slice(copied, end);
  }
}
