/**
 * Tells whether a change was made, by counting the pieces, such as sentences, that it adds and
 * removes.
 */
import type { Span } from "../../contract/places";
import { splitSentences } from "../sentences";

export type Landed = "applied" | "reworded" | "not-applied";

export interface Versions<Text> {
  /** The change, as the person made it. */
  before: Text;
  after: Text;
  /** The place when it was sent, and now. */
  then: Text;
  now: Text;
  /** Whether `then` already had the change in it. */
  saved: boolean;
}

/**
 * If the change adds one "Done.", the text must now have one more "Done." than it had. Counting,
 * and not just searching, keeps an equal sentence nearby from being mistaken for the new one.
 */
export function compare<Text>(
  { before, after, then, now, saved }: Versions<Text>,
  pieces: Iterable<string>,
  count: (text: Text, piece: string) => number,
): Landed | undefined {
  const progress = [...new Set(pieces)].flatMap((piece) => {
    const wanted = count(after, piece) - count(before, piece);
    const made = count(now, piece) - count(then, piece) + (saved ? wanted : 0);
    // This edit builds on an earlier one that the file did not have yet.
    if (!saved && count(then, piece) + wanted < 0) return count(now, piece) > 0 ? 0 : [];
    return wanted === 0 ? [] : made / wanted;
  });
  if (progress.length === 0) return undefined;
  if (progress.every((share) => share >= 1)) return "applied";
  return progress.every((share) => share <= 0) ? "not-applied" : "reworded";
}

export function compareLists(versions: Versions<string[]>): Landed | undefined {
  const count = (list: string[], piece: string): number =>
    list.filter((each) => each === piece).length;
  return compare(versions, [...versions.before, ...versions.after], count);
}

/** For text whose sentences cannot be told apart from what is around them, as in an app. */
export function compareTexts(versions: Versions<string>): Landed | undefined {
  const pieces = [versions.before, versions.after].map(collapsed).filter(Boolean);
  return compare(versions, pieces, (text, piece) => collapsed(text).split(piece).length - 1);
}

/** Between Chinese or Japanese characters, a space is only where a line was wrapped. */
const WRAP_IN_CJK =
  /(?<=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef]) (?=[\u3000-\u30ff\u3400-\u9fff\uff00-\uffef])/g;

export function collapsed(text: string): string {
  return text.replace(/\s+/g, " ").replace(WRAP_IN_CJK, "").trim();
}

export function sentencesIn(text: string): { text: string; start: number; end: number }[] {
  let next = 0;
  return splitSentences(text).flatMap((sentence) => {
    const [start, words] = [next, collapsed(sentence)];
    next += sentence.length;
    return words ? { text: words, start, end: start + sentence.trimEnd().length } : [];
  });
}

export function sentencesOf(text: string): string[] {
  return sentencesIn(text).map((sentence) => sentence.text);
}

/** The share of their words that two texts have in common. */
export function likeness(a: string, b: string): number {
  const [mine, theirs] = [vocabularyOf(a), vocabularyOf(b)];
  const shared = [...mine].filter((word) => theirs.has(word)).length;
  return (2 * shared) / (mine.size + theirs.size || 1);
}

/** The different words of a text, in lower case. A Chinese character counts as a word. */
export function vocabularyOf(text: string): Set<string> {
  return new Set(text.toLowerCase().match(/[\p{sc=Han}]|[\p{L}\p{N}]+/gu));
}

export interface Checked {
  /** Undefined when the place has changed in a way that says nothing about the edit. */
  landed: Landed | undefined;
  /** Its place in the file now. */
  place: Span;
  /** The words are there, but in another place, nesting or formatting. */
  isMisshapen?: boolean;
  /** What the file has there instead of the person's wording. */
  instead?: Span & { text: string };
}
