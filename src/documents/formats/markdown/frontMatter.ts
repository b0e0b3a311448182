import type { Span } from "../../../contract/places";
import { trim } from "../../spans";
import { sourceOf, type ContentOrigin, type BlockWriter } from "../blockWriter";
import { writeSource } from "./aside";

/**
 * A top-level YAML key, and all that is indented or listed under it. The `yaml` package is not used
 * here, since front matter is often not valid YAML: after `title: Plan: two`, its parser takes all
 * later keys for part of the title, and its lexer does the same after an unclosed quote. It also
 * adds 3 to 15 ms to the start of every program that reads Markdown.
 */
const ENTRY = /^([^\s:#-][^:\n]*):(?=\s)(.*(?:\n(?:[ \t-].*)?$)*)/gm;

/** Shows front matter as a table of its keys. Nested values stay as they are written. */
export function writeFrontMatter(
  writer: BlockWriter,
  yaml: string,
  origin: ContentOrigin,
  span: Span,
): void {
  const writeCell = (tag: string, text: string, start: number): void => {
    const written = text ? sourceOf(origin, { start, end: start + text.length }) : undefined;
    const quotes = /^(["'])[^"'\n]*\1$/.test(text) ? 1 : 0;
    writer.open(tag, { span: written });
    writer.text(text.slice(quotes, text.length - quotes), origin, start + quotes);
    writer.close();
  };
  writer.open("table", { attributes: [["class", "front-matter"]], span });
  let reached = 0;
  // Comments, and whatever follows one, belong to no key.
  const writeUpTo = (end: number): void => {
    const passed = trim(yaml, { start: reached, end });
    if (passed.start === passed.end) return;
    const written = sourceOf(origin, passed);
    writer.open("tr", { span: written });
    writer.open("td", { attributes: [["colspan", 2]], span: written });
    writeSource(writer, { text: yaml, origin }, passed);
    writer.close();
    writer.close();
  };
  for (const { 0: entry, 1: key = "", 2: value = "", index } of yaml.matchAll(ENTRY)) {
    writeUpTo(index);
    reached = index + entry.length;
    writer.open("tr", { span: sourceOf(origin, trim(yaml, { start: index, end: reached })) });
    writeCell("th", key.trimEnd(), index);
    writeCell("td", value.trim(), index + key.length + 1 + value.indexOf(value.trim()));
    writer.close();
  }
  writeUpTo(yaml.length);
  writer.close();
}
