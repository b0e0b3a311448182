/** Puts what the page made into a form that looks the same, and that Markdown can say. */
import { isBlock, tagOf, unitsOf, type Token, type Unit } from "../../../markup";
import { attributesOf } from "./blockTree";
import { tidy } from "./markdownUnits";

const JOINABLE = /^(strong|em|s|code)$/;

/** `source` is what the file has there. Whatever is odd in it stays so. */
export function writable(units: readonly Unit[], source: readonly Unit[] = []): Unit[] {
  const known = new Set(source);
  const sized = units.map((unit) => (known.has(unit) ? unit : withPlainSize(unit)));
  const tidied = tidy(withCodeInnermost(withoutLoneBoxes(sized), known), source);
  return withMarksJoined(tidied, known);
}

/** Markdown's HTML has no styles, so a picture's size goes in its attributes. */
function withPlainSize(unit: Unit): Unit {
  const { style, height: _height, ...others } = attributesOf(unit);
  const width = /(?<![\w-])width: *(\d+)px/.exec(style ?? "")?.[1];
  if (tagOf(unit.token) !== "img" || !width) return unit;
  return unitFor({ atom: "img", attributes: { ...others, width } });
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
