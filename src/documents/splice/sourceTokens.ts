/** Parses HTML as a browser would, into tokens that each have their span in the source. */
import { parse, parseFragment, type DefaultTreeAdapterMap } from "parse5";
import type { Span } from "../../contract/places";
import { scanHtml } from "../formats/html/scan";
import { isAtomTag, isBlock, type Token } from "../markup";
import { slice } from "../spans";

type Node = DefaultTreeAdapterMap["childNode"];

/** A tag that the parser implied has an empty span. */
export type SourceToken = Token & {
  span: Span;
  /**
   * For text, the spans of the text nodes that it is made of. HTML comments may lie between them.
   */
  parts?: Span[];
  attributeSpans?: Record<string, Span>;
};

/** `shift` is added to each offset. */
export function sourceTokens(html: string, shift = 0): SourceToken[] {
  return tokensOfNodes(html, parse(html, { sourceCodeLocationInfo: true }).childNodes, shift);
}

/** Parses a few blocks on their own. They may be list items, rows or cells. */
export function fragmentTokens(html: string): SourceToken[] {
  return tokensOfNodes(html, parseFragment(html, { sourceCodeLocationInfo: true }).childNodes);
}

function tokensOfNodes(html: string, nodes: readonly Node[], shift = 0): SourceToken[] {
  const tokens: SourceToken[] = [];
  let contentEnd = shift;
  const spanOf = (location?: { startOffset: number; endOffset: number } | null): Span =>
    location
      ? { start: location.startOffset + shift, end: location.endOffset + shift }
      : { start: contentEnd, end: contentEnd };

  const visit = (node: Node): void => {
    if ("value" in node) {
      const span = spanOf(node.sourceCodeLocation);
      const last = tokens.at(-1);
      if (last && "text" in last) {
        last.text += node.value;
        last.span = { start: last.span.start, end: span.end };
        last.parts?.push(span);
      } else tokens.push({ text: node.value, span, parts: [span] });
      // The parser adds white space after </body> to the last text, so its span covers the end
      // tags.
      const content = html
        .slice(span.start - shift, span.end - shift)
        .replace(/(?<!\s)(?:\s|<\/(?:body|html)\s*>)+$/i, "");
      if (content) contentEnd = span.start + content.length;
      return;
    }
    if (!("tagName" in node)) return;
    const location = node.sourceCodeLocation;
    const attributes = Object.fromEntries(
      node.attrs.map(({ prefix, name, value }) => [prefix ? `${prefix}:${name}` : name, value]),
    );
    const attributeSpans = Object.fromEntries(
      Object.entries(location?.attrs ?? {}).map(([name, where]) => [name, spanOf(where)]),
    );
    const push = (token: Token, span: Span): void => {
      tokens.push({ ...token, span, attributeSpans });
      contentEnd = span.end;
    };
    if (isAtomTag(node.tagName)) return push({ atom: node.tagName, attributes }, spanOf(location));
    push({ open: node.tagName, attributes }, spanOf(location?.startTag));
    node.childNodes.forEach(visit);
    push({ close: node.tagName }, spanOf(location?.endTag));
  };
  nodes.forEach(visit);
  return tokens;
}

/**
 * The source span of each UTF-16 unit of a text token. Undefined if the source gives other text.
 */
export function characterSpans(
  html: string,
  token: SourceToken & { text: string },
): Span[] | undefined {
  const spans: Span[] = [];
  let text = "";
  for (const part of token.parts ?? []) {
    const add = (characters: string, start: number, end: number): void => {
      text += characters;
      for (let count = characters.length; count > 0; count--)
        spans.push({ start: part.start + start, end: part.start + end });
    };
    const source = slice(html, part);
    scanHtml(source, {
      startTag() {},
      endTag() {},
      text(span, decoded) {
        if (decoded) return add(decoded, span.start, span.end);
        for (const { 0: character, index } of slice(source, span).matchAll(/\r\n|[^]/gu)) {
          const start = span.start + index;
          add(character.startsWith("\r") ? "\n" : character, start, start + character.length);
        }
      },
    });
  }
  // The parser drops a line end that follows <pre>.
  return text === token.text ? spans : text === `\n${token.text}` ? spans.slice(1) : undefined;
}

/** The range of token indices, end exclusive, of the element that starts at an offset. */
export function elementAt(tokens: readonly SourceToken[], offset: number): Span | undefined {
  const start = tokens.findIndex(
    (token) => "attributes" in token && token.span.start === offset && token.span.end > offset,
  );
  for (let end = start, depth = 0; end >= 0 && end < tokens.length;) {
    const token = tokens[end++] as Token;
    depth += "open" in token ? 1 : "close" in token ? -1 : 0;
    if (depth === 0) return { start, end };
  }
  return undefined;
}

/** The range of token indices of the line around an offset, from one block tag to the next. */
export function lineAt(tokens: readonly SourceToken[], offset: number): Span | undefined {
  let start = tokens.findIndex(({ span }) => span.start <= offset && offset < span.end);
  let end = start + 1;
  if (start < 0) return undefined;
  while (start > 0 && !isBlock(tokens[start - 1])) start--;
  while (end < tokens.length && !isBlock(tokens[end])) end++;
  return { start, end };
}
