import { useLayoutEffect, useState } from "preact/hooks";

/** A value that updates only its watchers, for changes that should not redraw the whole panel. */
export class Watched<Value> {
  private readonly listeners = new Set<() => void>();

  constructor(private current: Value) {}

  get value(): Value {
    return this.current;
  }

  set(value: Value): void {
    this.current = value;
    for (const listener of this.listeners) listener();
  }

  /** Returns a function that stops watching. */
  watch(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }
}

export function useWatched<Value>(watched: Watched<Value>): Value {
  const [, setChangeCount] = useState(0);
  useLayoutEffect(() => watched.watch(() => setChangeCount((count) => count + 1)), [watched]);
  return watched.value;
}
