/** Each takes Node one to five milliseconds to load, and many runs of a command never call it. */
const SLOW_TO_LOAD = /^(node:)?(child_process|crypto|fs\/promises|module|net|os|timers\/promises)$/;

/** A `require` for our bundles, which loads a slow module of Node when a member is first read. */
export function lazily(load: (name: string) => unknown): (name: string) => unknown {
  return (name) => {
    if (!SLOW_TO_LOAD.test(name)) return load(name);
    let loaded: object | undefined;
    const get = (_: object, member: string | symbol): unknown =>
      Reflect.get((loaded ??= load(name) as object), member);
    // esbuild copies a module for some imports, and keeps its prototype.
    return Object.create(new Proxy({}, { get })) as unknown;
  };
}
