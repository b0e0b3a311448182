/** A browser may deny storage to a frame inside an editor, which would crash many pages. */
export function standInForDeniedStorage(): void {
  for (const name of ["localStorage", "sessionStorage"] as const) {
    try {
      window[name].getItem("");
    } catch {
      Object.defineProperty(window, name, { value: standIn(name), configurable: true });
    }
  }
}

/** Kept in the frame's name, the one thing that outlasts a reload and can be read at once. */
function standIn(area: string): Storage {
  const saved = (): URLSearchParams => new URLSearchParams(window.name);
  const items = new URLSearchParams(saved().get(area) ?? "");
  const change = (action: () => void): void => {
    action();
    const all = saved();
    all.set(area, items.toString());
    window.name = all.toString();
  };
  return {
    get length() {
      return items.size;
    },
    key: (index) => [...items.keys()][index] ?? null,
    getItem: (key) => items.get(key),
    setItem: (key, value) => change(() => items.set(key, value)),
    removeItem: (key) => change(() => items.delete(key)),
    clear: () => change(() => [...items.keys()].forEach((key) => items.delete(key))),
  };
}
