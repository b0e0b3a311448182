/**
 * A three-way merge of one block, word by word. `ours` is the person's edit of `base`, and `theirs`
 * is what someone else made of it. A change of formatting alone, such as a new class, never causes
 * a conflict.
 */
import { canonicalTag, isBlock, tagOf, unitsOf, type Token, type Unit } from "../../markup";
import { hullOf, intersect } from "../../spans";
import { hunksBetween, type Hunk } from "../sequences";

/**
 * The attributes that an edit can change. All others are formatting, which is taken from `theirs`.
 */
const EDITABLE = ["href", "src", "checked", "width", "height", "text"];

/**
 * How one of our changes relates to one of theirs: both can be made, ours wins, or they conflict.
 */
export type Meeting = "apart" | "ours" | "collision";

export interface Sides {
  base: readonly Unit[];
  ours: readonly Unit[];
  theirs: readonly Unit[];
}

export interface MergeOptions {
  /** Treat their change as covering its whole text node, because a script replaces whole nodes. */
  wholeTexts?: boolean;
  /** They have seen our change, so text that they wrote right beside it is not a conflict. */
  agreed?: boolean;
}

/**
 * Makes our change in `theirs`. Returns undefined if both changed the same place. The units that we
 * did not change are the very objects from `theirs`, so a caller can recognise them by identity.
 */
export function merge(
  base: readonly Unit[],
  ours: readonly Unit[],
  theirs: readonly Unit[],
  { wholeTexts = false, agreed = false }: MergeOptions = {},
): Unit[] | undefined {
  const meet = (mine: Hunk, other: Hunk): Meeting => {
    const claimed = wholeTexts ? widenToTextNode(other, base, theirs) : other;
    const collides = intersect(mine, claimed) || (!agreed && touch(mine, claimed, base));
    return collides ? "collision" : "apart";
  };
  const { units, collided } = combine({ base, ours, theirs }, meet, !wholeTexts);
  return collided ? undefined : units;
}

/** Our version, plus those of their changes that do not conflict with it. */
export function mergePreferringOurs(
  base: readonly Unit[],
  ours: readonly Unit[],
  theirs: readonly Unit[],
): Unit[] | undefined {
  const meet = (a: Hunk, b: Hunk): Meeting =>
    intersect(a, b) || touch(a, b, base) ? "collision" : "apart";
  return combine({ base, ours: theirs, theirs: ours }, meet).units;
}

/**
 * Merges, leaving out our changes that conflict. `units` is missing if the tags would not pair up.
 */
export function combine(
  { base, ours, theirs }: Sides,
  meet: (mine: Hunk, other: Hunk, all: readonly Hunk[]) => Meeting,
  mayBeMadeAlready = true,
): { units?: Unit[]; collided: boolean } {
  const theirHunks = withTagsApart(hunksIgnoringFormat(base, theirs), base, theirs);
  const disputed = theirHunks.filter(
    ({ start, end, from, to }) =>
      ![...base.slice(start, end), ...theirs.slice(from, to)].every(({ key }) => key === " "),
  );
  const inTheirs = (index: number, passes: (other: Hunk) => boolean): number => {
    const last = theirHunks.findLast(passes);
    return index + (last ? last.to - last.end : 0);
  };
  const merged: (readonly Unit[])[] = [];
  let [copied, collided] = [0, false];
  for (const mine of withTagsApart(hunksBetween(base, ours), base, ours)) {
    const made = ours.slice(mine.from, mine.to);
    const isSame = ({ start, end, from, to }: Hunk): boolean =>
      start === mine.start && end === mine.end && readAlike(theirs.slice(from, to), made);
    if (mayBeMadeAlready && theirHunks.some(isSame)) continue;
    const meetings = disputed.map((other) => meet(mine, other, disputed));
    if (meetings.includes("collision")) {
      collided = true;
      continue;
    }
    const taken = disputed.filter((_other, index) => meetings[index] === "ours");
    // A change of theirs that ours replaces may reach further, and `base` fills the difference.
    const own = hullOf([mine, ...taken]);
    const put = [...base.slice(own.start, mine.start), ...made, ...base.slice(mine.end, own.end)];
    // If both sides insert at the same point, ours comes first.
    const isAhead = (other: Hunk): boolean => other.end <= own.start && other.start < own.end;
    const start = inTheirs(own.start, isAhead);
    const end = inTheirs(own.end, (other) => other.end <= own.end && other.start < own.end);
    merged.push(theirs.slice(copied, start), withTheirFormat(put, theirs.slice(start, end)));
    copied = end;
  }
  const units = [...merged.flat(), ...theirs.slice(copied)];
  const isSound = theirHunks.length === 0 || unpairedTags(units) === unpairedTags(theirs);
  return isSound ? { units, collided } : { collided: true };
}

/** The content of `wanted`, with the formatting of `formatted` wherever the two say the same. */
export function inFormatOf(formatted: readonly Unit[], wanted: readonly Unit[]): Unit[] {
  let copied = 0;
  const parts = hunksIgnoringFormat(formatted, wanted).flatMap(({ start, end, from, to }) => [
    ...formatted.slice(copied, start),
    ...withTheirFormat(wanted.slice(from, to), formatted.slice(start, (copied = end))),
  ]);
  return [...parts, ...formatted.slice(copied)];
}

export function hunksIgnoringFormat(old: readonly Unit[], fresh: readonly Unit[]): Hunk[] {
  const keyed = (units: readonly Unit[]): { key: string }[] =>
    units.map((unit) => ({ key: plainKey(unit) }));
  return hunksBetween(keyed(old), keyed(fresh));
}

/** Whether the words and structure are the same, ignoring classes and spaces beside tags. */
export function readAlike(a: readonly Unit[], b: readonly Unit[]): boolean {
  const plain = (units: readonly Unit[]): string =>
    units
      .filter(({ key }, at) => key !== " " || tagOf(units[at - 1]?.token ?? { text: "" }) !== "br")
      .map(plainKey)
      .join("");
  return plain(a) === plain(b);
}

/**
 * Splits a change of a block's tags from a change of the words next to them, so each merges alone.
 */
function withTagsApart(
  hunks: readonly Hunk[],
  old: readonly Unit[],
  fresh: readonly Unit[],
): Hunk[] {
  const tagsAt = (units: readonly Unit[], edge: "open" | "close"): number => {
    const isOther = ({ token }: Unit): boolean => !(edge in token && isBlock(token));
    const count = (edge === "open" ? units : units.toReversed()).findIndex(isOther);
    return count < 0 ? units.length : count;
  };
  return hunks.flatMap(({ start, end, from, to }) => {
    const [gone, come] = [old.slice(start, end), fresh.slice(from, to)];
    const [a = 0, b = 0, c = 0, d = 0] = (["open", "close"] as const).flatMap((edge) => {
      const counts = [tagsAt(gone, edge), tagsAt(come, edge)];
      return counts.includes(0) ? [0, 0] : counts;
    });
    return [
      { start, end: start + a, from, to: from + b },
      { start: start + a, end: end - c, from: from + b, to: to - d },
      { start: end - c, end, from: to - d, to },
    ].filter((part) => part.end > part.start || part.to > part.from);
  });
}

function plainKey({ key, token }: Unit): string {
  if ("text" in token) return key;
  const tag = canonicalTag(tagOf(token) ?? "");
  if ("close" in token) return `</${tag}>`;
  const size = tag === "img" ? token.attributes.style?.match(/(?<![\w-])width: *([^;]*)/)?.[1] : "";
  return `<${tag} ${JSON.stringify(EDITABLE.map((name) => token.attributes[name]))}${size ?? ""}>`;
}

/**
 * When we change a link's address or an image's size, keeps the attributes that they added to it.
 */
function withTheirFormat(made: readonly Unit[], replaced: readonly Unit[]): readonly Unit[] {
  const [[mine], [other]] = [made, replaced];
  if (!mine || !other || made.length + replaced.length > 2) return made;
  const [a, b] = [mine.token, other.token];
  if (!("attributes" in a) || !("attributes" in b) || tagOf(a) !== tagOf(b)) return made;
  const isFormat = ([name, value]: [string, string]): boolean =>
    !EDITABLE.includes(name) && name !== "style" && value !== "" && !a.attributes[name];
  const added = Object.entries(b.attributes).filter(isFormat);
  if (added.length === 0) return made;
  const token: Token = { ...a, attributes: { ...a.attributes, ...Object.fromEntries(added) } };
  return unitsOf([token]);
}

function widenToTextNode(hunk: Hunk, base: readonly Unit[], theirs: readonly Unit[]): Hunk {
  const changed = [...base.slice(hunk.start, hunk.end), ...theirs.slice(hunk.from, hunk.to)];
  if (!changed.some((unit) => unit.text)) return hunk;
  let { start, end } = hunk;
  while (base[start - 1]?.text) start--;
  while (base[end]?.text) end++;
  return { ...hunk, start, end };
}

/**
 * Whether one side inserted text right beside words that the other changed, which is a conflict
 * too.
 */
function touch(a: Hunk, b: Hunk, base: readonly Unit[]): boolean {
  const touches = (point: Hunk, other: Hunk): boolean =>
    point.start === point.end &&
    ((point.start === other.start && (other.start === other.end || !!base[other.start]?.text)) ||
      (point.start === other.end && !!base[other.end - 1]?.text));
  return touches(a, b) || touches(b, a);
}

/** Lists the tags that do not pair up. Merging two changes of emphasis can leave such tags. */
function unpairedTags(units: readonly Unit[]): string {
  const open: string[] = [];
  for (const { token } of units) {
    if ("open" in token) open.push(token.open);
    else if ("close" in token && open.at(-1) === token.close) open.pop();
    else if ("close" in token) open.push(`/${token.close}`);
  }
  return open.join();
}
