/**
 * Functions on lists of edits. They are kept apart from the schemas, so the page script loads no
 * zod.
 */
import type { Edit, EditChange } from "../contract/edits";
import { PASTED_IMAGE, pastedImages } from "../documents/markup";

/** Adds, replaces and drops edits. An edit that was already sent is never changed. */
export function applyEditChange<Kept extends Edit & { sentIn: string | null }>(
  edits: readonly Kept[],
  { put, drop }: Pick<EditChange, "put" | "drop">,
  keep: (edit: Edit, earlier?: Kept) => Kept,
): Kept[] {
  const byId = new Map(edits.map((each) => [each.id, each]));
  for (const dropped of drop) if (!byId.get(dropped)?.sentIn) byId.delete(dropped);
  for (const each of put) {
    const earlier = byId.get(each.id);
    if (!earlier?.sentIn) byId.set(each.id, keep(each, earlier));
  }
  return [...byId.values()];
}

/** Only the fields of the edit itself, in a fixed order, so that two copies compare equal as JSON. */
export function bareEdit(edit: Edit): Edit {
  const { id, group, file, from, to, before, after, exact, adrift, sentTo } = edit;
  return { id, group, file, from, to, before, after, exact, adrift, sentTo };
}

export function pinsOf({ from, to, sentTo }: Edit): string[] {
  return [from, to?.pin, sentTo?.pin].filter((pin) => typeof pin === "string");
}

/** The edit with each pasted image given a real address. */
export function withImagePaths<Each extends Pick<Edit, "after">>(
  edit: Each,
  pathOf: (image: string) => string,
): Each {
  const after = edit.after.map((each) => {
    if (!("atom" in each) || pastedImages([each]).length === 0) return each;
    const src = pathOf(each.attributes.src?.slice(PASTED_IMAGE.length) ?? "");
    return { ...each, attributes: { ...each.attributes, src } };
  });
  return { ...edit, after };
}
