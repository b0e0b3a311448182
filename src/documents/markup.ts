/**
 * Edits are stored and compared as flat lists, not as trees.
 *
 * - A token is a start tag, an end tag, a text, or an atom: an element such as an image that is
 *   edited only as a whole. `<p>Hi there</p>` is three tokens.
 * - A unit is a token with its text split further, for diffing by word. The same paragraph is five
 *   units: `<p>`, "Hi", " ", "there" and `</p>`.
 */
import type { Token } from "../contract/edits";

export type { Token };

export function tagSet(list: string): ReadonlySet<string> {
  return new Set(list.split(/\s+/));
}

/**
 * Tags that start a line. They are listed by name because the host cannot see the page's styles.
 */
export const BLOCK_TAGS = tagSet(
  `address article aside blockquote body caption center colgroup dd details dialog div dl dt
  fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 head header hgroup hr html legend li main
  menu nav ol p pre section summary table tbody td tfoot th thead tr ul dr-block dr-section`,
);

export const VOID_TAGS = tagSet("area base br col embed hr img input link meta source track wbr");

/** The parts of an SVG drawing that can be commented on one by one. */
export const SHAPE_TAGS = tagSet("rect circle ellipse line path polygon polyline text image use");

/** All of them but a text, which is known by its words. */
export function isWordlessShape(tag = ""): boolean {
  return tag !== "text" && SHAPE_TAGS.has(tag);
}

/** Elements that have content, but cannot be edited inside. */
const SEALED_TAGS = tagSet(
  "audio canvas iframe math noscript object script select style svg template textarea title video",
);

export function isAtomTag(name: string): boolean {
  return VOID_TAGS.has(name) || SEALED_TAGS.has(name);
}

/** A pasted image's `src` is this prefix and its file name, until it is copied into the project. */
export const PASTED_IMAGE = "pasted:";

export function pastedImages(tokens: readonly Token[]): string[] {
  return tokens.flatMap((each) => {
    const source = "atom" in each ? (each.attributes.src ?? "") : "";
    return /^pasted:[0-9a-f]+\.[a-z]+$/.test(source) ? [source.slice(PASTED_IMAGE.length)] : [];
  });
}

export function tagOf(each: Token): string | undefined {
  if ("text" in each) return undefined;
  return "open" in each ? each.open : "close" in each ? each.close : each.atom;
}

const SYNONYMS: Record<string, string> = { b: "strong", i: "em", del: "s", strike: "s" };

/** One name for tags that look the same, such as `strong` for `b`. */
export function canonicalTag(name: string): string {
  return Object.hasOwn(SYNONYMS, name) ? (SYNONYMS[name] ?? name) : name;
}

export function isBlock(each: Token | undefined): boolean {
  return each !== undefined && BLOCK_TAGS.has(tagOf(each) ?? "");
}

/** A tag, a word, a punctuation mark or some white space. Units with the same key look the same. */
export interface Unit<Of extends Token = Token> {
  key: string;
  token: Of;
  /** Empty for a tag. */
  text: string;
  /** Where `text` starts in the text of its token. */
  offset: number;
}

const PIECES =
  /[ \t\n\r\f]+|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}\p{M}])+|[^]/gu;

/** Splits tokens into units. White space beside a block's tag is not shown, so it is left out. */
export function unitsOf<Of extends Token>(tokens: readonly Of[]): Unit<Of>[] {
  const units: Unit<Of>[] = [];
  let preformatted = 0;
  for (const [index, each] of tokens.entries()) {
    if (!("text" in each)) {
      if (tagOf(each) === "pre") preformatted += "open" in each ? 1 : -1;
      units.push({ key: keyOf(each), token: each, text: "", offset: 0 });
      continue;
    }
    const atEdge = (neighbour?: Token): boolean => !neighbour || isBlock(neighbour);
    for (const { 0: text, index: offset } of each.text.matchAll(PIECES)) {
      const collapses = preformatted <= 0 && /^[ \t\n\r\f]/.test(text);
      const isFirst = offset === 0 && atEdge(tokens[index - 1]);
      const isLast = offset + text.length === each.text.length && atEdge(tokens[index + 1]);
      if (collapses && (isFirst || isLast)) continue;
      units.push({ key: collapses ? " " : text, token: each, text, offset });
    }
  }
  return units;
}

function keyOf(each: Exclude<Token, { text: string }>): string {
  if ("close" in each) return `</${each.close}>`;
  // `disabled` changes when the person switches between View and Edit, and is never an edit.
  const entries = Object.entries(each.attributes).filter(([name]) => name !== "disabled");
  return `<${tagOf(each)} ${JSON.stringify(entries.sort())}>`;
}

/** Turns units back into tokens. Adjacent text becomes one token, as `unitsOf` expects. */
export function tokensOf(units: readonly Unit[]): Token[] {
  const tokens: Token[] = [];
  for (const { token: each, text } of units) {
    const last = tokens.at(-1);
    if (text && last && "text" in last) last.text += text;
    else tokens.push(text ? { text } : each);
  }
  return tokens;
}

export function lookAlike(a: readonly Token[], b: readonly Token[]): boolean {
  const keys = (tokens: readonly Token[]): string =>
    unitsOf(tokens)
      .map((unit) => unit.key)
      .join("");
  return keys(a) === keys(b);
}

/** The text that a reader sees, with a line end between blocks. */
export function textOf(tokens: readonly Token[]): string {
  // Looking at the end of a growing string would copy all of it each time.
  const pieces: string[] = [];
  for (const { token, text, key } of unitsOf(tokens)) {
    const last = pieces.at(-1)?.at(-1) ?? "\n";
    if (tagOf(token) === "br" || (isBlock(token) && last !== "\n")) pieces.push("\n");
    else if (text && !(key === " " && " \n".includes(last))) pieces.push(key);
  }
  return pieces.join("").replace(/[ \n]+$/, "");
}

export function escapeText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** As `escapeText`, and also safe inside an attribute's double quotes. */
export function escapeWithQuotes(text: string): string {
  return escapeText(text).replaceAll('"', "&quot;");
}

export function attributeHtml(name: string, value: string): string {
  return value === "" && name !== "alt" ? name : `${name}="${escapeWithQuotes(value)}"`;
}

export function htmlOf(each: Token): string {
  if ("text" in each) return escapeText(each.text);
  if ("close" in each) return `</${each.close}>`;
  const written = Object.entries(each.attributes).map(([name, value]) =>
    attributeHtml(name, value),
  );
  const start = `<${[tagOf(each), ...written].join(" ")}>`;
  return "open" in each || VOID_TAGS.has(each.atom)
    ? start
    : `${start}${each.html ?? ""}</${each.atom}>`;
}
