/**
 * Keeps the fields that another version of doc-review wrote and this one does not know.
 *
 * When a state file is read, each object gets its unknown fields attached under a symbol. Code,
 * `JSON.stringify` and messages to the panel never see them, but `{ ...object }` copies them along.
 * `toStoredJson` writes them out again. docs/store.md has the rules.
 */
const UNKNOWN = Symbol.for("doc-review.unknownFields");

type Fields = Record<string, unknown>;
type Marked = Fields & { [UNKNOWN]?: Fields };

/** Most stores have no unknown field, and until one is read, writing skips all the extra work. */
let hasSeenUnknown = false;

/** `parsed` is what a schema made of `stored`. It is given the fields that the schema left out. */
export function attachUnknown(parsed: unknown, stored: unknown): void {
  if (parsed === stored || !isObject(parsed) || !isObject(stored)) return;
  if (Array.isArray(stored)) return stored.forEach((item, at) => attachUnknown(parsed[at], item));
  for (const key in stored) {
    if (Object.hasOwn(parsed, key)) attachUnknown(parsed[key], stored[key]);
    else {
      parsed[UNKNOWN] = { ...parsed[UNKNOWN], [key]: stored[key] };
      hasSeenUnknown = true;
    }
  }
}

/** A deep copy that keeps the unknown fields, which `structuredClone` would drop. */
export function copyWithUnknown<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(copyWithUnknown) as Value;
  if (!isObject(value)) return value;
  const copy: Marked = { ...value };
  for (const key in copy) copy[key] = copyWithUnknown(copy[key]);
  return copy as Value;
}

/**
 * Gives each object in `now` the unknown fields of the object in `earlier` that it replaces. This
 * covers objects that were built anew, such as an edit that the panel sent again.
 *
 * A field replaces the field of the same name. A list item replaces the item with the same `id`,
 * or with the same content if it has no id. If its list had no such item, the id is looked for
 * everywhere, so that a comment takes its fields along into a batch.
 */
export function inheritUnknown(now: unknown, earlier: unknown): void {
  if (!hasSeenUnknown) return;
  const withId = objectsIn(earlier).filter(({ id }) => typeof id === "string");
  const anywhere = byIdentity(withId);
  const inherit = (heir: unknown, old: unknown): void => {
    if (Array.isArray(heir)) {
      const inList = byIdentity(Array.isArray(old) ? old : []);
      for (const item of heir.filter(isObject)) {
        // An item with no id that still has its own fields was only moved, and may have a twin.
        if (item.id === undefined && item[UNKNOWN]) continue;
        const identity = identityOf(item);
        inherit(item, inList.get(identity) ?? anywhere.get(identity));
      }
    } else if (isObject(heir)) {
      const replaced: Marked = isObject(old) ? old : {};
      if (replaced[UNKNOWN]) heir[UNKNOWN] = { ...replaced[UNKNOWN], ...heir[UNKNOWN] };
      for (const key in heir) inherit(heir[key], replaced[key]);
    }
  };
  inherit(now, earlier);
}

/** The unknown fields of every object in `value`. */
export function unknownFieldsIn(value: unknown): Fields[] {
  if (!hasSeenUnknown) return [];
  return objectsIn(value)
    .map((object) => object[UNKNOWN])
    .filter((fields) => fields !== undefined);
}

/** The text of a state file. Use this for every one, since `JSON.stringify` drops unknown fields. */
export function toStoredJson(value: object): string {
  if (!hasSeenUnknown) return JSON.stringify(value);
  return JSON.stringify(value, (_key, each: unknown) =>
    isObject(each) && each[UNKNOWN] ? { ...each[UNKNOWN], ...each } : each,
  );
}

function isObject(value: unknown): value is Marked {
  return typeof value === "object" && value !== null;
}

function objectsIn(value: unknown): Marked[] {
  return isObject(value) ? [value, ...Object.values(value).flatMap(objectsIn)] : [];
}

function identityOf(item: Marked): string {
  return typeof item.id === "string" ? item.id : JSON.stringify(item);
}

/** Of several items with one identity, the first counts. */
function byIdentity(items: unknown[]): Map<string, Marked> {
  const objects = items.filter(isObject).reverse();
  return new Map(objects.map((item) => [identityOf(item), item]));
}
