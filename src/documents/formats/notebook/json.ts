/** Reads a notebook's JSON with its offsets, and says what is wrong with it and where. */
import { parseTree, printParseErrorCode, type Node, type ParseError } from "jsonc-parser";
import { ReviewError } from "../../../common/errors";
import { MAX_NOTEBOOK_NESTING, tooDeep } from "../../../common/limits";
import type { Span } from "../../../contract/places";
import { Lines } from "../../lines";
import { Excerpt } from "./excerpt";

/** A key with its value. Its span covers both. */
export interface Field extends Span {
  key: string;
  value: Node;
}

/** A value that the format does not allow. Its message says what it should be. */
export class Malformed extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

const MAX_QUOTED = 30;

const PROBLEMS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  CommaExpected: "a comma is missing",
  ColonExpected: "a colon is missing",
  ValueExpected: "a value is missing, or a comma is left over",
  PropertyNameExpected: "a key in double quotes is missing, or a comma is left over",
  EndOfFileExpected: "there is more text after the notebook's end",
  UnexpectedEndOfString: "a string is not closed on its line",
  InvalidEscapeCharacter: "a string has a backslash that should be doubled",
  InvalidCharacter: "a string has a tab or another control character that is not escaped",
  InvalidCommentToken: "JSON allows no comments",
};

/** Its message goes after the name of the file. */
export function refusal(message: string): ReviewError {
  return new ReviewError("bad_notebook", message);
}

export function refusalAt(text: string, offset: number, problem: string): ReviewError {
  const { line, column } = new Lines(text).range({ start: offset, end: offset });
  return refusal(`is not a valid notebook. At line ${line}, column ${column}, ${problem}.`);
}

export function parseJson(text: string): Node {
  const errors: ParseError[] = [];
  try {
    const root = parseTree(text, errors, { disallowComments: true }) as Node;
    if (errors[0]) throw explained(text, errors[0]);
    return root;
  } catch (error) {
    throw error instanceof RangeError ? tooDeep(`${MAX_NOTEBOOK_NESTING} levels`) : error;
  }
}

function explained(text: string, { error, offset, length }: ParseError): ReviewError {
  if (text.startsWith("version https://git-lfs."))
    return refusal("is a Git LFS pointer, and not the notebook itself. Run: git lfs pull");
  const conflict = text.search(/^<{7}( |$)/m);
  if (conflict >= 0) return refusalAt(text, conflict, "a merge conflict starts. Resolve it first");
  if (/^\s*\{/.test(text) && !/[}\r\n]/.test(text.slice(offset + length).trimEnd())) {
    const name = printParseErrorCode(error);
    const isAfterEnd = name === "EndOfFileExpected" || text[offset] === "}";
    if (!isAfterEnd && (length === 0 || !text.slice(offset).includes("\n")))
      return refusalAt(
        text,
        text.trimEnd().length,
        "the file ends too soon. It may be half written",
      );
  }
  const found = JSON.stringify(text.slice(offset, offset + Math.min(length, MAX_QUOTED)));
  return refusalAt(text, offset, PROBLEMS[printParseErrorCode(error)] ?? `${found} is not JSON`);
}

/** Of two equal keys, Jupyter reads only the last, and an agent may read the other. */
export function checkKeys({ type, children = [] }: Node, depth = 0): void {
  if (depth > MAX_NOTEBOOK_NESTING) throw tooDeep(`${MAX_NOTEBOOK_NESTING} levels`);
  const keys = new Set<unknown>();
  for (const child of children) {
    const [key, value = child] = type === "object" ? (child.children ?? []) : [];
    if (key && keys.size === keys.add(key.value).size)
      throw new Malformed(key.offset, `the key ${JSON.stringify(key.value)} is there twice`);
    if (value.children) checkKeys(value, depth + 1);
  }
}

export function spanOf({ offset, length }: Node): Span {
  return { start: offset, end: offset + length };
}

/** An object's fields by their keys. `name` is what an error calls the object. */
export class Fields {
  readonly all: Field[];
  private readonly unread = new Map<string, Field>();

  constructor(
    private readonly node: Node,
    private readonly name: string,
  ) {
    if (node.type !== "object") throw new Malformed(node.offset, `${name} must be an object`);
    for (const property of node.children ?? []) {
      const [{ value: key }, value] = property.children as [{ value: string }, Node];
      this.unread.set(key, { key, value, start: property.offset, end: spanOf(value).end });
    }
    this.all = [...this.unread.values()];
  }

  /** The fields that were not taken, apart from empty ones. */
  get rest(): Field[] {
    return [...this.unread.values()].filter(({ value }) => value.children?.length !== 0);
  }

  take(key: string): Field | undefined {
    const field = this.unread.get(key);
    this.unread.delete(key);
    return field;
  }

  /** A value that is not a usual one is left with the rest, and so is shown. */
  takeIf(key: string, isUsual: (value: unknown) => boolean): Field | undefined {
    const field = this.unread.get(key);
    return field && isUsual(field.value.value) ? this.take(key) : undefined;
  }

  require(key: string): Field {
    const field = this.take(key);
    if (!field) throw new Malformed(this.node.offset, `${this.name} has no "${key}"`);
    return field;
  }
}

export function isCount(value: unknown): boolean {
  return typeof value === "number" || value === null;
}

export function listIn({ key, value }: Field): Node[] {
  if (value.type !== "array") throw new Malformed(value.offset, `"${key}" must be a list`);
  return value.children ?? [];
}

export function stringIn({ key, value }: Field): string {
  if (value.type !== "string") throw new Malformed(value.offset, `"${key}" must be a string`);
  return value.value as string;
}

/** A text is stored as one string, or as a list of strings that are read as one. */
export function stringsIn({ key, value }: Field): Node[] {
  const strings = value.type === "array" ? (value.children ?? []) : [value];
  const other = strings.find(({ type }) => type !== "string");
  if (other) throw new Malformed(other.offset, `"${key}" must be a string or a list of strings`);
  return strings;
}

/** An escape, or all that lies between the insides of two strings. */
const ESCAPE_OR_JOINT = /\\u....|\\.|"[^"]*"/g;

export function textIn(json: string, field: Field, joint = ""): Excerpt {
  const strings = stringsIn(field);
  const [first = field.value, last = first] = [strings[0], strings.at(-1)];
  const start = first.offset + 1;
  const end = strings.length > 0 ? spanOf(last).end - 1 : start;
  return Excerpt.of(json, { start, end }).replacing(ESCAPE_OR_JOINT, (found) =>
    found.startsWith('"') ? joint : (JSON.parse(`"${found}"`) as string),
  );
}

/** An escape, a run count, or all that lies outside the strings. */
const ESCAPE_OR_SYNTAX = /\\.|execution_count"\s*:[^"]*"?|(?:^|")[^"]*"?/g;

/** As `SourceDocument.layout` describes it. Run counts are left out, as each run changes them all. */
export function layoutOfJson(json: string): string {
  return json.replace(ESCAPE_OR_SYNTAX, (found) => {
    if (found === "\\n" || found === "\\r") return "\n\n";
    if (found.startsWith("\\")) return found === "\\t" ? " \t" : found;
    return found.replace(found.startsWith("execution_count") ? /[^]/g : /[\s"[\]{}:,]/g, "\n");
  });
}
