/** Writes a code block, and keeps each line of it that has not changed. */
import { commonItems } from "../../../../matching/sequences";
import { slice } from "../../../../spans";
import { codeOf, holdsCode, languageOf, type Block, type SourceBlock } from "../blockTree";
import { LINE_END, withPrefix } from "./output";
import type { Printing } from "./printing";

const FENCE = /^(?:`{3,}|~{3,})/;
const INDENT = "    ";

/** A fence that is shown as a tab has its first line in the tab's title. */
export function isWholeCode(old: SourceBlock, source: string): boolean {
  const isTab = old.parent?.tag === "details" && FENCE.test(slice(source, old.parent.span));
  return holdsCode(old) && !old.isRaw && !isTab;
}

export function isIndentedCode({ old }: Block, source: string): boolean {
  return !!old && isWholeCode(old, source) && !FENCE.test(slice(source, old.span));
}

/** `prefix` is that of the container. After a list, indented code would be part of the last item. */
export function printCode(
  block: Block,
  prefix: string,
  followsList: boolean,
  printing: Printing,
): void {
  const { out, style } = printing;
  const { old } = block;
  const lines = linesOf(block);
  const isIndented = isIndentedCode(block, out.source);
  if (old && isIndented && !followsList) return printIndented(lines, old, prefix, printing);
  if (isIndented) out.indent(prefix);

  const own = out.prefix;
  const [opening, ...rest] = old && !isIndented ? slice(out.source, old.span).split(LINE_END) : [];
  const shift = { from: old ? out.prefixAt(old.span.start) : "", to: own };
  const oldLines = old && opening ? linesOf(old) : [];
  const oldFence = FENCE.exec(opening ?? "")?.[0] ?? style.fence;
  let fence = oldFence;
  while (lines.some((line) => line.trim().startsWith(fence) && /^[`~]+$/.test(line.trim())))
    fence += fence.charAt(0);

  out.write(opening?.replace(oldFence, fence) ?? fence + languageOf(block));
  const kept = new Map(commonItems(oldLines, lines).map(([from, to]) => [to, rest[from]]));
  const keep = (line: string): string => (shift.from === own ? line : withPrefix(line, shift));
  for (const [at, line] of lines.entries()) {
    const written = kept.get(at);
    const isKept = written !== undefined && (line !== "" || shift.from === own);
    out.write(out.lineEnd + (isKept ? keep(written) : line ? own + line : own.trimEnd()));
  }
  const closing = rest.length > oldLines.length ? rest.at(-1) : undefined;
  out.write(out.lineEnd + (closing && fence === oldFence ? keep(closing) : own + fence));
}

function printIndented(lines: string[], old: SourceBlock, prefix: string, { out }: Printing): void {
  const oldLines = linesOf(old);
  const written = (out.aheadOf(old.span.start) + slice(out.source, old.span)).split(LINE_END);
  const oldIndent = out
    .prefixAt(old.span.start)
    .slice(0, -(/^[ \t]+/.exec(oldLines[0] ?? "")?.[0].length ?? 0) || undefined);
  const isInPlace = [INDENT, "\t"].some((each) => oldIndent === prefix + each);
  const indent = isInPlace ? oldIndent : prefix + INDENT;
  const kept = new Map(commonItems(oldLines, lines).map(([from, to]) => [to, written[from]]));
  out.indent(indent);
  out.write(lines[0] ?? "");
  for (const [at, line] of lines.entries()) {
    const fresh = line ? indent + line : prefix.trimEnd();
    if (at > 0) out.write(out.lineEnd + (isInPlace ? (kept.get(at) ?? fresh) : fresh));
  }
}

function linesOf(block: Block): string[] {
  const code = codeOf(block);
  return code === "" ? [] : code.split("\n");
}
