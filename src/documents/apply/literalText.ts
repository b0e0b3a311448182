/** Changes words that are written literally, in HTML or in a component's template. */
import type { Span } from "../../contract/places";
import { collapsed } from "../check/compare";
import type { SourceDocument } from "../document";
import { HtmlDocument } from "../formats/html/htmlDocument";
import { escapeText } from "../markup";
import { wordChanges } from "../matching/wordChanges";
import { shownLines, sourceSpan, type ShownLine } from "../shownLines";
import { overlap, slice } from "../spans";
import { applySplices, type Splice } from "../splice/splice";
import { placeOfWords, type EditWriter, type WriterContext } from "./editWriter";
import { Skipped, TEXT_CHANGED, UNPROVEN, UNSUPPORTED } from "./skipped";

export interface LiteralStyle {
  /** Braces would start an expression. */
  isTemplate: boolean;
  canEncode(character: string): boolean;
}

export function literalEditWriter(document: SourceDocument, context: WriterContext): EditWriter {
  const { text, isPlainText } = document;
  const style = { isTemplate: isPlainText, canEncode: (each: string) => context.canEncode(each) };
  const splices: Splice[] = [];
  const taken: Span[] = [];
  return {
    add(edits) {
      const places = edits.map((edit) => placeOfWords(edit, context));
      if (places.some((each) => taken.some((other) => overlap(each, other) > 0)))
        throw new Skipped("It overlaps another edit. Make it by hand.");
      splices.push(
        ...edits.flatMap((edit) => literalSplices(text, placeOfWords(edit, context), edit, style)),
      );
      taken.push(...places);
    },
    text: () =>
      applySplices(
        text,
        splices.toSorted((a, b) => a.start - b.start),
      ),
  };
}

export function literalSplices(
  source: string,
  span: Span,
  { before, after }: { before: string; after: string },
  style: LiteralStyle,
): Splice[] {
  if (/\n/.test(before + after)) throw new Skipped(UNSUPPORTED);
  const written = slice(source, span);
  const line = onlyLine(written);
  if (line?.text !== before) throw new Skipped(TEXT_CHANGED);

  const splices: Splice[] = [];
  let at = 0;
  for (const { kind, text } of wordChanges(before, after)) {
    if (kind === "added") {
      const point = splices.at(-1)?.end === line.ends[at - 1] ? line.ends[at - 1] : undefined;
      const start = point ?? line.ends[at - 1] ?? line.start;
      const last = splices.at(-1);
      if (last && point !== undefined) last.text = escaped(text, source, style);
      else splices.push({ start, end: start, text: escaped(text, source, style) });
      continue;
    }
    const removed = sourceSpan(line, { start: at, end: (at += text.length) });
    if (kind === "removed") splices.push({ ...removed, text: "" });
  }
  const result = applySplices(written, splices);
  const tagsOf = (html: string): string => String(html.match(/<[^<>]*>(?:<\/)?/g));
  if (tagsOf(result) !== tagsOf(written)) throw new Skipped(UNSUPPORTED);
  if (collapsed(onlyLine(result)?.text ?? "") !== collapsed(after)) throw new Skipped(UNPROVEN);
  return splices.map(({ start, end, text }) => ({
    start: span.start + start,
    end: span.start + end,
    text,
  }));
}

function onlyLine(html: string): ShownLine | undefined {
  const [line, another] = shownLines(new HtmlDocument(html), { start: 0, end: html.length });
  return another ? undefined : line;
}

function escaped(text: string, source: string, style: LiteralStyle): string {
  // Some linters want apostrophes escaped in JSX, which the file itself shows.
  const apostrophe = source.includes("&apos;") ? "&apos;" : "'";
  return escapeText(text)
    .replaceAll("'", apostrophe)
    .replace(/[{}]|[^\p{ASCII}]/gu, (character) => {
      const isSafe = "{}".includes(character) ? !style.isTemplate : style.canEncode(character);
      return isSafe ? character : `&#${character.codePointAt(0)};`;
    });
}
