/** Writes one line of text. Each unit that the file has keeps its spelling, and its line end. */
import { tagOf, type Unit } from "../../../../markup";
import { slice } from "../../../../spans";
import { attributesOf, haveSameKeys, partnersIn, showsTag, type Block } from "../blockTree";
import type { PlacedUnit } from "../markdownUnits";
import type { Spelling } from "../sourceTree";
import {
  codeMarks,
  fitsMarkdown,
  isUsedOnce,
  linkEnd,
  startTagOf,
  withAttributes,
} from "./inlineTags";
import { LINE_END, shifted } from "./output";
import type { Printing } from "./printing";

/** Cells and most headings are one line in the file. A listing has no markup, as in a `<pre>`. */
export type Setting = "paragraph" | "heading" | "cell" | "html" | "listing";

const EMPHASIS = /^(strong|em|s)$/;
/** Markdown's rules for emphasis beside punctuation are relaxed for Chinese, Japanese and Korean. */
const LETTER = /^(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}])[\p{L}\p{N}]/u;
const STARTS_BLOCK = /^(?:\d+(?=[.)](?:\s|$))|(?=(?:[-+*]|#{1,6})(?:\s|$)|>))/;
/** A tag that is alone on the first line would make HTML of all the paragraph. */
const LONE_TAG = /^(<\w+(?:\s[^<>]*)?>)[ \t]*[\r\n][\s>]*/;

export function lineText(
  line: Block,
  setting: Setting,
  prefix: string,
  printing: Printing,
): string {
  return new LinePrinter(line, setting, prefix, printing).print();
}

class LinePrinter {
  private readonly units: readonly Unit[];
  private readonly partners: Map<number, number>;
  private readonly isHtml: boolean;
  /** The Markdown of each unit. */
  private readonly written: (string | undefined)[] = [];

  constructor(
    private readonly line: Block,
    private readonly setting: Setting,
    private readonly prefix: string,
    private readonly printing: Printing,
  ) {
    this.units = line.units;
    this.partners = partnersIn(line.units);
    this.isHtml = setting === "html" || (setting === "listing" && !!line.old?.isRaw);
  }

  print(): string {
    const open: number[] = [];
    for (const [at, unit] of this.units.entries()) {
      const { token } = unit;
      if ("close" in token) open.pop();
      if ("open" in token) open.push(at);
      if ("text" in token) this.written[at] ??= this.text(at, open);
      else if ("atom" in token) this.written[at] = this.atom(at);
      else this.written[at] ??= this.tag(at);
    }
    if (this.setting === "paragraph" || this.setting === "html") this.keepWrapping();
    const text = this.written.join("");
    if (this.setting !== "paragraph") return text;
    return text.replace(STARTS_BLOCK, "$&\\").replace(LONE_TAG, "$1 ");
  }

  private spellingOf(unit?: Unit): Spelling | undefined {
    return unit && this.printing.source.spellings.get(unit);
  }

  /** A unit as the file has it. Markdown is of no use inside HTML, nor the other way round. */
  private kept(unit?: Unit): string | undefined {
    const spelling = this.spellingOf(unit);
    if (!spelling) return undefined;
    const { out } = this.printing;
    const text = slice(out.source, spelling);
    const isPortable = text.startsWith("<") && !unit?.text;
    if (spelling.line.isRaw !== this.isHtml && !isPortable) return undefined;
    if (!LINE_END.test(text)) return text;
    if (this.setting === "cell" || this.setting === "heading")
      return text.replace(/\s*[\r\n][\s>]*/g, " ");
    return shifted(text, { from: out.prefixAt(spelling.line.span.start), to: this.prefix });
  }

  /** Writing a start tag decides its end tag too. */
  private tag(at: number): string {
    const unit = this.units[at] as Unit;
    const end = this.partners.get(at);
    if ("close" in unit.token) return this.kept(unit) ?? `</${unit.token.close}>`;
    if (end === undefined) return this.kept(unit) ?? startTagOf(unit, this.printing.style);
    const isShown = showsTag(this.units[at + 1]) && !this.spellingOf(unit);
    const [opening, closing] = isShown ? ["", `</${tagOf(unit.token)}>`] : this.pair(at, end);
    this.written[end] = closing;
    return opening;
  }

  /** `open` has the indices of the start tags that the text is inside. */
  private text(at: number, open: readonly number[]): string {
    const around = open.map((each) => this.units[each] as Unit);
    const isLiteral =
      this.setting !== "listing" &&
      open.some(
        (each) =>
          tagOf((this.units[each] as Unit).token) === "code" && this.written[each]?.startsWith("`"),
      );
    const inNewLink = around.some((each) => tagOf(each.token) === "a" && !this.spellingOf(each));
    const unit = this.units[at] as Unit;
    const { key } = unit;
    const { out, style } = this.printing;
    const kept = this.kept(unit);
    const inCell = (text: string): string =>
      this.setting === "cell" ? text.replace(/(?<!\\)\|/g, "\\|") : text;
    // The page shows a space between some parts that the file has none between, as after a title.
    if (kept === "" && this.isFollowedAsBefore(at)) return "";
    if (around.some((each) => attributesOf(each).class === "source")) return kept || inCell(key);
    if (kept !== undefined && (this.setting === "listing" || this.wasLiteral(unit) === isLiteral)) {
      // An address that was its own link loses its brackets inside another link.
      return inCell(
        inNewLink && key !== " " ? slice(out.source, (unit as PlacedUnit).span) : kept || key,
      );
    }
    if (this.isHtml) return key.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
    if (isLiteral || this.setting === "listing")
      return inCell(key.replaceAll("\n", out.lineEnd + this.prefix));
    const neighbour = this.units.find((each) => !this.spellingOf(each));
    const escaped = this.printing.mannerOf(this.spellingOf(unit) ? neighbour : unit).escape(key);
    // We would show `<word>` as it is typed, but other tools would take it for a tag.
    const opensTag = key === "<" && /^[a-z/!?]/i.test(this.units[at + 1]?.text ?? "");
    return inCell(opensTag || style.isMdx ? escaped.replace(/^[{}<]/, "\\$&") : escaped);
  }

  private isFollowedAsBefore(at: number): boolean {
    const spelling = this.spellingOf(this.units[at]);
    return spelling?.line.units[spelling.index + 1] === this.units[at + 1];
  }

  private wasLiteral(unit: Unit): boolean {
    const { line, index } = this.spellingOf(unit) as Spelling;
    const code = line.units.findLast(({ token }, at) => at < index && tagOf(token) === "code");
    return !!code && "open" in code.token && !!this.kept(code)?.startsWith("`");
  }

  private atom(at: number): string {
    const unit = this.units[at] as Unit;
    const tag = tagOf(unit.token);
    if (tag === "br") return this.lineBreak(at);
    const { alt = "", src, checked } = attributesOf(unit);
    if (tag === "input") return this.kept(unit) ?? (checked === undefined ? "[ ]" : "[x]");
    const kept = this.kept(unit) ?? this.kept(this.twinOf(unit));
    if (kept !== undefined || showsTag(this.units[at + 1])) return kept ?? "";
    const old = this.line.old?.units.find((each) => src && attributesOf(each).src === src);
    const replaced = this.kept(old);
    if (old && replaced?.startsWith("<")) return withAttributes(replaced, old, unit);
    if (tag !== "img" || this.isHtml || !fitsMarkdown(unit))
      return startTagOf(unit, this.printing.style);
    return `![${this.printing.mannerOf(unit).escape(alt)}${linkEnd(unit)}`;
  }

  /** In Markdown, a break is a sign and the line end after it, which is a unit of its own. */
  private lineBreak(at: number): string {
    const [unit, next] = this.units.slice(at, at + 2) as [Unit, Unit?];
    const { out, style } = this.printing;
    const kept = this.kept(unit);
    const isFollowed = next?.key === " " && LINE_END.test(this.kept(next) ?? "");
    if (kept !== undefined && (kept.startsWith("<") || isFollowed)) return kept;
    const isBetweenText =
      at > 0 &&
      next &&
      !("close" in next.token) &&
      tagOf(this.units[at - 1]?.token ?? unit.token) !== "br";
    if (this.setting !== "paragraph" || !isBetweenText || this.printing.mannerOf(unit).html)
      return `<br${style.voidEnd}`;
    if (next.key === " ") this.written[at + 1] = "";
    if (this.units[at - 1]?.key === " ") this.written[at - 1] = "";
    return style.lineBreak + out.lineEnd + this.prefix;
  }

  /** The start and the end of an inline element. */
  private pair(start: number, end: number): [string, string] {
    const unit = this.units[start] as Unit;
    const tag = tagOf(unit.token) ?? "";
    const { style } = this.printing;
    const content = this.units.slice(start + 1, end);
    const old = this.oldPair(this.spellingOf(unit) ? unit : this.twinOf(unit));
    const asHtml = (): [string, string] => [startTagOf(unit, style), `</${tag}>`];
    if (old?.marks[0].startsWith("<")) return old.marks;
    const isNew = [unit, this.units[end]].find((each) => !this.spellingOf(each));
    if (!old && this.isHtml) return tag === "a" ? this.link(start, content, asHtml) : asHtml();
    if (isNew && this.printing.mannerOf(isNew).html) return asHtml();
    if (tag === "code" && this.setting !== "listing") {
      const isSame = old && haveSameKeys(old.content, content);
      return isSame ? old.marks : codeMarks(content.map(({ key }) => key).join(""));
    }
    if (EMPHASIS.test(tag)) {
      const [before, after] = [this.units[start - 1], this.units[end + 1]];
      if (!canFlank(before, content[0]) || !canFlank(after, content.at(-1))) return asHtml();
      const sign = tag === "s" ? "~~" : style[tag as "strong" | "em"];
      const marks = old?.marks ?? [sign, sign];
      const isInWord = [before, after].some((each) => /^[\p{L}\p{N}]/u.test(each?.text ?? ""));
      return isInWord ? [marks[0].replaceAll("_", "*"), marks[1].replaceAll("_", "*")] : marks;
    }
    if (!old) return tag === "a" ? this.link(start, content, asHtml) : asHtml();
    // A link that was its own label needs the label once its text is another.
    const losesLabel = /^\](\[\])?$/.test(old.marks[1]) && !haveSameKeys(old.content, content);
    return losesLabel ? ["[", `][${old.inside}]`] : old.marks;
  }

  /** A new link, or one whose address has changed. */
  private link(start: number, content: Unit[], asHtml: () => [string, string]): [string, string] {
    const unit = this.units[start] as Unit;
    const first = this.spellingOf(content[0]);
    const before = first?.line.units[first.index - 1];
    const isReplaced =
      before && "open" in before.token && before.token.open === "a" && !this.units.includes(before);
    const old = isReplaced ? this.oldPair(before) : undefined;
    if (before && old?.marks[0].startsWith("<"))
      return [withAttributes(old.marks[0], before, unit), old.marks[1]];
    if (this.isHtml || !fitsMarkdown(unit)) return asHtml();
    const [isReference, named] = /^\](?:\[(.*)\])?$/.exec(old?.marks[1] ?? "") ?? [];
    const label = named || old?.inside || "";
    if (old && isReference && isUsedOnce(label, this.printing.out.source)) {
      this.printing.addresses.set(label.toLowerCase(), attributesOf(unit).href ?? "");
      return named || haveSameKeys(old.content, content) ? old.marks : ["[", `][${label}]`];
    }
    return ["[", linkEnd(unit, old?.marks[1])];
  }

  private oldPair(
    start?: Unit,
  ): { marks: [string, string]; content: Unit[]; inside: string } | undefined {
    const spelling = this.spellingOf(start);
    if (!spelling) return undefined;
    const { units } = spelling.line;
    const end = partnersIn(units).get(spelling.index) ?? -1;
    const [opening, closing] = [this.kept(start), this.kept(units[end])];
    if (opening === undefined || closing === undefined) return undefined;
    const inside = this.printing.out.source.slice(spelling.end, this.spellingOf(units[end])?.start);
    return { marks: [opening, closing], content: units.slice(spelling.index + 1, end), inside };
  }

  /** An equal tag in the file, such as the other half of a link that was split, or a copied formula. */
  private twinOf({ key, token }: Unit): Unit | undefined {
    const { spellings } = this.printing.source;
    const near = this.units.flatMap((unit) => spellings.get(unit)?.line ?? []);
    const nearby = [...new Set(near)].flatMap(({ units }) => units);
    const isPlain = EMPHASIS.test(tagOf(token) ?? "") || tagOf(token) === "code";
    return (isPlain ? nearby : [...spellings.keys()]).find((unit) => unit.key === key);
  }

  /** A line end that goes is put back at the nearest space, so that the paragraph keeps its wrapping. */
  private keepWrapping(): void {
    const { old } = this.line;
    if (!old) return;
    const isWrap = (text?: string): boolean => LINE_END.test(text ?? "");
    let [reached, from] = [0, 0];
    for (const [at, unit] of [...this.units, undefined].entries()) {
      const spelling = this.spellingOf(unit);
      const index = !unit ? old.units.length : spelling?.line === old ? spelling.index : -1;
      if (index < reached) continue;
      const wraps = old.units
        .slice(reached, index)
        .flatMap((each) =>
          each.key === " " && isWrap(this.kept(each)) ? (this.kept(each) ?? []) : [],
        );
      const beside = [from - 1, at];
      const typed = Array.from({ length: at - from }, (_, each) => from + each);
      const isInside = from > 0 && unit && !beside.some((each) => isWrap(this.written[each]));
      const spaces = [...typed, ...(isInside ? beside : [])].filter(
        (each) => this.written[each] === " ",
      );
      const own = spaces.filter((each) => typed.includes(each));
      for (const space of own.length > 0 ? own : spaces.slice(0, 1)) {
        if (!STARTS_BLOCK.test(this.written.slice(space + 1, space + 4).join("")))
          this.written[space] = wraps.shift() ?? " ";
      }
      [reached, from] = [index + 1, at + 1];
    }
  }
}

/** A sign such as `**` does nothing between a letter outside it and punctuation inside it. */
function canFlank(outside?: Unit, inside?: Unit): boolean {
  if (!inside || !LETTER.test(outside?.text ?? "")) return true;
  return inside.text
    ? !/^[\p{P}\p{S}]/u.test(inside.text)
    : EMPHASIS.test(tagOf(inside.token) ?? "");
}
