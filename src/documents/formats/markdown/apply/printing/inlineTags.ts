/** The Markdown of links, pictures and tags that are new or have changed. */
import { Skipped, UNSUPPORTED } from "../../../../apply/skipped";
import { attributeHtml, htmlOf, tagOf, type Unit } from "../../../../markup";
import { applySplices } from "../../../../splice/splice";
import { isHtmlTag, propertiesOf } from "../../tags";
import { attributesOf } from "../blockTree";
import type { FileStyle } from "./fileStyle";

/** The end of an inline link, as the part up to its address, the address, and the rest. */
const INLINE_TARGET = /^(\]\(\s*)(<[^<>]*>|(?:[^\s()\\]|\\.|\([^()]*\))*)([^]*\))$/;

export function startTagOf(unit: Unit, { voidEnd }: FileStyle): string {
  const { token } = unit;
  const isOwn = "text" in attributesOf(unit);
  if (isOwn || !isHtmlTag(tagOf(token) ?? "")) throw new Skipped(UNSUPPORTED);
  return "atom" in token ? htmlOf(token).replace(/>$/, voidEnd) : htmlOf(token);
}

/** Changes only the attributes that differ, since the file may have some that we do not show. */
export function withAttributes(written: string, old: Unit, fresh: Unit): string {
  const [before, after] = [attributesOf(old), attributesOf(fresh)];
  const start = written.search(/[\s/>]/);
  const end = written.search(/\s*\/?>$/);
  const properties = propertiesOf(written, { start, end });
  const splices = Object.keys({ ...before, ...after }).flatMap((name) => {
    const value = after[name];
    if (value === before[name]) return [];
    const place = properties.find((each) => each.name.toLowerCase() === name);
    const text = value === undefined ? "" : attributeHtml(name, value);
    if (!place) return { start: end, end, text: ` ${text}` };
    return { start: place.start - (text ? 0 : 1), end: place.end, text };
  });
  return applySplices(
    written,
    splices.sort((a, b) => a.start - b.start),
  );
}

/** `replaced` is how the link ended before its address was changed. Its title stays as it is. */
export function linkEnd(unit: Unit, replaced = ""): string {
  const { href, src, title } = attributesOf(unit);
  const address = destination(href ?? src ?? "");
  const [, lead, , rest] = INLINE_TARGET.exec(replaced) ?? [];
  if (lead) return lead + address + rest;
  return `](${address}${title ? ` "${title.replace(/["\\]/g, "\\$&")}"` : ""})`;
}

export function destination(address: string): string {
  const escaped = address.replace(/[\\<>]|&(?=#?\w+;)/g, "\\$&");
  return /[\s()]/.test(address) ? `<${escaped}>` : escaped;
}

/** Whether Markdown's own form of a link or a picture can say all of its attributes. */
export function fitsMarkdown(unit: Unit): boolean {
  return Object.keys(attributesOf(unit)).every((name) => /^(href|src|alt|title)$/.test(name));
}

/** Backticks that are longer than any in the code, with the padding that they need. */
export function codeMarks(code: string): [string, string] {
  const longest = Math.max(0, ...(code.match(/`+/g) ?? []).map(({ length }) => length));
  const padding = /^`|`$|^ .*\S.* $/.test(code) ? " " : "";
  const ticks = "`".repeat(longest + 1);
  return [ticks + padding, padding + ticks];
}

/** Whether a link definition serves one link alone, so that its address can change with it. */
export function isUsedOnce(label: string, markdown: string): boolean {
  return markdown.toLowerCase().split(`[${label.toLowerCase()}]`).length === 3;
}

export function withAddresses(markdown: string, addresses: ReadonlyMap<string, string>): string {
  if (addresses.size === 0) return markdown;
  return markdown.replace(
    /^([ \t>]*\[([^\]]+)\]:\s*)(?:<[^<>]*>|\S+)/gm,
    (whole, lead: string, label: string) => {
      const address = addresses.get(label.toLowerCase());
      return address === undefined ? whole : lead + destination(address);
    },
  );
}
