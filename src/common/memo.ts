/** Caches one result for each owner object, and makes it again only when its inputs change. */
export class Memo<Owner extends object, Value> {
  private readonly known = new WeakMap<Owner, { sources: unknown[]; key: string; value: Value }>();

  /** `key` can be slow, so it is compared only when one of the `sources` is a different object. */
  get(
    owner: Owner,
    sources: unknown[],
    { key, make }: { key: () => unknown; make: () => Value },
  ): Value {
    const last = this.known.get(owner);
    if (last?.sources.every((source, index) => source === sources[index])) return last.value;
    const json = JSON.stringify(key());
    const value = last?.key === json ? last.value : make();
    this.known.set(owner, { sources, key: json, value });
    return value;
  }
}
