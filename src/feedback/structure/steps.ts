/** The sentences that say what an edit does besides changing words. */
import type { Line } from "../../documents/structure/lines";
import { listOf, shortened } from "../words";

const QUOTE_LENGTH = 40;
const MAX_NAMED = 3;
const EMBED_KINDS = new Map(
  Object.entries({ img: "image", hr: "rule", svg: "drawing", video: "video", math: "formula" }),
);

/** Such as "Make", "“Risks”" and "a heading". `restOfMany` is the rest for several subjects. */
export type Step = [verb: string, subject: string, rest?: string, restOfMany?: string];

export function quoted(text: string): string {
  return `“${shortened(text.replace(/\s+/g, " ").trim(), QUOTE_LENGTH)}”`;
}

export function nameOf({ text, embeds }: Line): string {
  if (text) return quoted(text);
  return embeds.length === 0 ? "an empty line" : `the ${embedKind(embeds[0]?.tag)}`;
}

export function embedKind(tag = ""): string {
  return EMBED_KINDS.get(tag) ?? "element";
}

/** Steps in a row that do the same thing become one sentence. */
export function asSentences(steps: readonly Step[]): string[] {
  const groups: { step: Step; subjects: string[] }[] = [];
  for (const step of steps) {
    const [verb, subject, rest] = step;
    const last = groups.at(-1);
    if (last?.step[0] === verb && last.step[2] === rest) last.subjects.push(subject);
    else groups.push({ step, subjects: [subject] });
  }
  return groups.map(({ step: [verb, , rest, restOfMany = rest], subjects }) => {
    const named =
      subjects.length > MAX_NAMED
        ? [...subjects.slice(0, MAX_NAMED - 1), `${subjects.length - MAX_NAMED + 1} more`]
        : subjects;
    return [verb, listOf(named), subjects.length > 1 ? restOfMany : rest].filter(Boolean).join(" ");
  });
}
