import { createRef } from "preact";

/** Moves the keyboard focus. Components attach these refs to their elements. */
export class Focus {
  readonly composer = createRef<HTMLTextAreaElement>();
  readonly note = createRef<HTMLTextAreaElement>();
  readonly modes = createRef<HTMLDivElement>();
  readonly drawerButton = createRef<HTMLButtonElement>();
  /** The drawer's lists. An entry has `data-item`, and also `data-open` while it needs the user. */
  readonly lists = createRef<HTMLDivElement>();

  constructor(private readonly page: HTMLIFrameElement) {}

  toPage(): void {
    this.page.focus();
  }

  toComposer(): void {
    this.composer.current?.focus({ preventScroll: true });
  }

  toNote(): void {
    this.note.current?.focus();
  }

  toDrawerButton(): void {
    this.drawerButton.current?.focus();
  }

  /** Goes to the mode that is not selected, so that Enter switches to it. */
  toToolbar(): void {
    const otherMode = this.modes.current?.querySelector<HTMLElement>('[aria-pressed="false"]');
    (otherMode ?? this.drawerButton.current)?.focus();
  }

  toItem(id: string): void {
    this.toEntry(this.lists.current?.querySelector(`[data-item="${CSS.escape(id)}"]`));
  }

  /** Goes to the first open entry after the focus, and wraps around. Returns that entry's id. */
  toNextOpen(): string | undefined {
    const lists = this.lists.current;
    const open = [...(lists?.querySelectorAll<HTMLElement>("[data-open]") ?? [])];
    const from = lists?.contains(document.activeElement) ? document.activeElement : null;
    const isAhead = (entry: Element): boolean =>
      Boolean(from && from.compareDocumentPosition(entry) & Node.DOCUMENT_POSITION_FOLLOWING);
    const next = open.find(isAhead) ?? open[0];
    this.toEntry(next);
    return next?.dataset.item;
  }

  private toEntry(entry?: Element | null): void {
    entry?.scrollIntoView({ block: "nearest" });
    entry?.querySelector<HTMLElement>("textarea, select, button")?.focus();
  }
}
