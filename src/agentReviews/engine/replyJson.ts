/** Finds the JSON in a reply, whether it is bare, in a code fence or in the middle of prose. */
import { messageOf } from "../../common/errors";
import { Refusal } from "./policy";

const STRING = String.raw`"(?:[^"\\\n]|\\.)*"`;
/** Any result has one of these, which tells it from JSON that the reviewer only quotes. */
const RESULT_KEY = /"(findings|results|status|error)"\s*:/;

export interface ReplyParts {
  json: unknown;
  /** What the reply says outside its JSON. */
  prose: string;
}

export function splitReply(text: string, rule: string): ReplyParts {
  const bare = bareObject(text);
  if (bare) return { json: bare, prose: "" };
  const objects = /^\s*\[\s*[{\]]/.test(text) ? [text] : objectsIn(text);
  const results = objects.filter((each) => RESULT_KEY.test(each));
  const [written, ...others] = new Set(results.length > 0 ? results : objects);
  if (written === undefined) return { json: undefined, prose: text };
  if (others.length > 0)
    throw new Refusal(
      rule,
      `The result has ${others.length + 1} blocks of JSON, and must have one.`,
    );
  // A chat window may indent with no-break spaces, which JSON allows only inside strings.
  const spaced = written.replace(
    new RegExp(`(${STRING})|\\p{Zs}`, "gu"),
    (_all, kept?: string) => kept ?? " ",
  );
  try {
    return { json: JSON.parse(spaced), prose: text.replaceAll(written, "\n") };
  } catch (error) {
    throw new Refusal(
      rule,
      `The result is not JSON, bare or in a code fence: ${messageOf(error)}.`,
    );
  }
}

/** A reply that is just its JSON needs no search. */
function bareObject(text: string): unknown {
  try {
    return /^\s*\{\s*"/.test(text) ? JSON.parse(text) : undefined;
  } catch {
    return undefined;
  }
}

/** Each outermost `{"…}`. One that never ends runs to the end of the text. */
function objectsIn(text: string): string[] {
  const objects: string[] = [];
  const opening = /\{\s*"/g;
  const part = new RegExp(`${STRING}|".*|[{}]`, "g");
  for (let start; (start = opening.exec(text));) {
    let depth = 0;
    part.lastIndex = start.index;
    do {
      const [found] = part.exec(text) ?? [];
      if (!found) return [...objects, text.slice(start.index)];
      depth += found === "{" ? 1 : found === "}" ? -1 : 0;
    } while (depth > 0);
    objects.push(text.slice(start.index, (opening.lastIndex = part.lastIndex)));
  }
  return objects;
}
