/** Puts what the page made into a form that looks the same, and that Markdown can say. */
import { isBlock, tagOf, unitsOf, type Token, type Unit } from "../../../markup";
import { commonItems } from "../../../matching/sequences";
import { attributesOf, showsTag } from "./blockTree";
import { tidy } from "./markdownUnits";
import { withAttributes } from "./printing/inlineTags";

const JOINABLE = /^(strong|em|s|code)$/;

/** `source` is what the file has there. Whatever is odd in it stays so. */
export function writable(units: readonly Unit[], source: readonly Unit[] = []): Unit[] {
  const known = new Set(source);
  const sized = units.map((unit) => (known.has(unit) ? unit : withPlainSize(unit)));
  const tidied = tidy(
    withCodeInnermost(withoutLoneBoxes(withTagsShown(sized, source)), known),
    source,
  );
  return withMarksJoined(tidied, known);
}

/** Markdown's HTML has no styles, so a picture's size goes in its attributes. */
function withPlainSize(unit: Unit): Unit {
  const { style, ...others } = attributesOf(unit);
  const width = /(?<![\w-])width: *(\d+)px/.exec(style ?? "")?.[1];
  if (tagOf(unit.token) !== "img" || !width) return unit;
  delete others.height;
  return unitFor({ atom: "img", attributes: { ...others, width } });
}

/** Where a tag's source is shown beside it, that text is the tag, and changes with it. */
function withTagsShown(units: Unit[], source: readonly Unit[]): Unit[] {
  for (const [at, mark] of [...units.entries()].reverse()) {
    const [fresh, old] = [units[at - 1], showsTag(mark) && source[source.indexOf(mark) - 1]];
    if (!fresh || !old || fresh.key === old.key || tagOf(fresh.token) !== tagOf(old.token))
      continue;
    const end = units.findIndex(({ text }, index) => index > at + 1 && !text);
    const shown = units.slice(at + 2, end);
    const text = withAttributes(shown.map((each) => each.text).join(""), old, fresh);
    const made: Unit[] = unitsOf([{ text }]);
    const keysOf = (all: Unit[]): string[] => all.map(({ key }) => key);
    for (const [from, to] of commonItems(keysOf(shown), keysOf(made)))
      made[to] = shown[from] as Unit;
    units.splice(at + 2, shown.length, ...made);
  }
  return units;
}

/** A new task with no text is an empty line, and those are left out. */
function withoutLoneBoxes(units: readonly Unit[]): Unit[] {
  return units.filter(({ token }, at) => {
    const next = units[at + (units[at + 1]?.key === " " ? 2 : 1)];
    return tagOf(token) !== "input" || !isBlock(next?.token) || !isBlock(units[at - 1]?.token);
  });
}

/** Nothing is markup between backticks, so code ends before a new tag and goes on after it. */
function withCodeInnermost(units: readonly Unit[], known: ReadonlySet<Unit>): Unit[] {
  let code: Unit | undefined;
  let isListing = false;
  return units.flatMap((unit) => {
    const tag = tagOf(unit.token);
    if (tag === "pre") isListing = "open" in unit.token;
    if (tag === "code") code = "open" in unit.token && !isListing ? unit : undefined;
    if (!code || !tag || tag === "code" || known.has(unit)) return unit;
    return [unitFor({ close: "code" }), unit, { ...code }];
  });
}

/** `**a****b**` is not bold. */
function withMarksJoined(units: readonly Unit[], known: ReadonlySet<Unit>): Unit[] {
  const result: Unit[] = [];
  for (const unit of units) {
    const [last, { token }] = [result.at(-1), unit];
    const reopens =
      last && "open" in token && JOINABLE.test(token.open) && last.key === `</${token.open}>`;
    if (reopens && !(known.has(unit) && known.has(last))) result.pop();
    else result.push(unit);
  }
  return result;
}

function unitFor(token: Token): Unit {
  return unitsOf([token])[0] as Unit;
}
