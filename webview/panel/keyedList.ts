export interface Item {
  key: string;
  /** All that the item's element depends on. */
  data: unknown;
  render(): HTMLElement;
}

/** A list that makes again only the items that changed, so that focus and scrolling stay put. */
export class KeyedList {
  private made = new Map<string, { json: string; element: HTMLElement }>();

  constructor(readonly element: HTMLElement) {}

  elementOf(key: string): HTMLElement | undefined {
    return this.made.get(key)?.element;
  }

  show(items: Item[]): void {
    const before = this.made;
    const focused = [...before].find(([, made]) => made.element.contains(document.activeElement));
    this.made = new Map();
    for (const item of items) {
      const json = JSON.stringify(item.data);
      const old = before.get(item.key);
      this.made.set(item.key, old?.json === json ? old : { json, element: item.render() });
    }
    for (const [key, old] of before) if (this.made.get(key) !== old) old.element.remove();
    let next = this.element.firstElementChild;
    for (const { element } of this.made.values()) {
      if (element === next) next = next.nextElementSibling;
      else this.element.insertBefore(element, next);
    }
    if (focused && !focused[1].element.isConnected) {
      this.made.get(focused[0])?.element.querySelector<HTMLElement>("textarea, button")?.focus();
    }
  }
}
