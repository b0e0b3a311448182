/**
 * What a reader sees of some blocks, as a string to compare. It leaves out what Markdown gives a
 * writer no say in, such as whether an item's text is in a paragraph, or bold is inside italic.
 */
import { tagOf, type Unit } from "../../../markup";
import { parser } from "../parser";
import { attributesOf, blocksOf, captionOf, codeOf, isLine, isList, languageOf } from "./blockTree";
import type { Block } from "./blockTree";
import { unitsOfHtml } from "./markdownUnits";

/** The parser replaces this character, so no text has it. */
const MARK = "\0";
const IMPLIED = /^(thead|tbody)$/;
const MEETING_LISTS = /\0\/([ou]l)\0\0\1 [^\0]*\0/g;
const LAST_EMPTY_CELLS = /(?:\0td \[\]\0\0\/td\0)+(?=\0\/tr\0)/g;

export class Appearances {
  private readonly byHtml = new Map<string, string>();

  of(blocks: readonly Pick<Block, "sealed">[]): string {
    return blocks
      .map((block) =>
        block.sealed === undefined ? ofBlock(block as Block, []) : this.ofHtml(block.sealed),
      )
      .join("")
      .replace(MEETING_LISTS, "");
  }

  private ofHtml(html: string): string {
    const marks: string[] = [];
    const appearance =
      this.byHtml.get(html) ??
      blocksOf(unitsOfHtml(html))
        .map((block) => ofBlock(block, marks))
        .join("");
    this.byHtml.set(html, appearance);
    return appearance;
  }
}

function ofBlock(block: Block, marks: string[]): string {
  if (isLine(block)) return ofLine(block.units, marks);
  const [start] = block.units;
  const tag = block.tag === "th" ? "td" : block.tag;
  const inside =
    tag === "pre"
      ? [languageOf(block), ofLine(captionOf(block), []), `\n${codeOf(block)}\n`].join(MARK)
      : block.children.map((child) => ofBlock(child, marks)).join("");
  if (!start) return inside;
  const attributes = attributesIn(start);
  if (IMPLIED.test(tag) || (tag === "p" && attributes === "[]")) return inside;
  // A component's tags say what it holds. Its box only follows the indent.
  if (tag === "div" && attributesOf(start).class === "element") return inside;
  if (!inside && (isList(block) || /^(li|h\d|blockquote)$/.test(tag))) return "";
  const whole = `${MARK}${tag} ${attributes}${MARK}${inside}${MARK}/${tag}${MARK}`;
  return tag === "tr" ? whole.replace(LAST_EMPTY_CELLS, "") : whole;
}

/** `marks` are the inline elements that are open. In raw HTML, one may reach over several lines. */
function ofLine(units: readonly Unit[], marks: string[]): string {
  let [text, shown, space] = ["", "[]", ""];
  for (const unit of units) {
    const { token, key } = unit;
    const tag = tagOf(token);
    if ("open" in token) marks.push(`${tag} ${attributesIn(unit)}`);
    else if ("close" in token) marks.pop();
    else if (key === " ") space = text === "" || text.endsWith("\n") ? "" : " ";
    else if (tag === "br") [text, space] = [`${text}\n`, ""];
    else {
      const active = JSON.stringify([...new Set(marks)].sort());
      text += space + (active === shown ? "" : MARK + active + MARK);
      text += tag ? `${MARK}${tag} ${attributesIn(unit)}${MARK}` : key;
      [shown, space] = [active, ""];
    }
  }
  return text && `${text}${MARK}¶${MARK}`;
}

function attributesIn(unit: Unit): string {
  const tag = tagOf(unit.token) ?? "";
  const all = attributesOf(unit);
  const isImplied = (name: string, value: string): boolean =>
    name === "disabled" ||
    (tag === "li" && value === "task") ||
    (tag === "ol" && name === "start" && value === "1") ||
    (name === "open" && all.class === "tab") ||
    (name === "alt" && value === "") ||
    (/^t[dh]$/.test(tag) && name === "style");
  return JSON.stringify(
    Object.entries(all)
      .filter(([name, value]) => !isImplied(name, value))
      .map(([name, value]) => [
        name,
        /^(href|src)$/.test(name) ? parser.normalizeLink(value) : value,
      ])
      .sort(),
  );
}
