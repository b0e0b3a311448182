/** The markers of a list's items, in the way that the list or else the file has them. */
import { attributesOf, type Block, type SourceBlock } from "../blockTree";
import type { Printing } from "./printing";

const MARKER = /(?:[-*+]|(\d+)[.)])(?:[ \t](?= {4})|[ \t]*)/y;

export function markerOf(item: SourceBlock | undefined, source: string): string | undefined {
  if (!item || item.isRaw) return undefined;
  MARKER.lastIndex = item.span.start;
  return MARKER.exec(source)?.[0];
}

export function markersOf(list: Block, { out, style }: Printing): string[] {
  const isNumbered = list.tag === "ol";
  const ofItems = (items: readonly (SourceBlock | undefined)[]): string[] =>
    items
      .flatMap((item) => markerOf(item, out.source) ?? [])
      .filter((marker) => /\d/.test(marker) === isNumbered);
  const own = list.children.map(({ old }) => old);
  // A new list is like the one that its items came from.
  const model = list.old ?? own.find((item) => item?.parent?.tag === list.tag)?.parent;
  const known = ofItems(model?.children ?? []);
  const usual =
    known.find((marker) => /\s$/.test(marker)) ?? (isNumbered ? style.number : style.bullet);
  const written = own.map((item) =>
    item?.parent === list.old && list.old ? ofItems([item])[0] : undefined,
  );
  const spaced = (at: number): string => {
    const marker = written[at];
    return marker && (/\s$/.test(marker) || list.children[at]?.children.length === 0)
      ? marker
      : usual;
  };
  if (!isNumbered) return own.map((_item, at) => spaced(at));

  const repeats =
    known.length > 1 ? parseInt(known[0] ?? "") === parseInt(known[1] ?? "") : style.repeatsNumbers;
  const digits = /^0\d+/.exec(usual)?.[0].length ?? 1;
  const start = Number(attributesOf(list.units[0]).start ?? 1);
  let [number, isAsBefore] = [start, true];
  return own.map((item, at) => {
    // The numbers ahead of the first change stay, even if they are out of order.
    const marker = written[at];
    isAsBefore &&=
      !!marker && item === list.old?.children[at] && (at > 0 || parseInt(marker) === start);
    if (isAsBefore) number = parseInt(marker ?? "");
    else if (at > 0 && !repeats) number++;
    return isAsBefore
      ? spaced(at)
      : spaced(at).replace(/\d+/, String(number).padStart(digits, "0"));
  });
}
