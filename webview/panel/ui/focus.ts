import { createRef } from "preact";

/** Moves the keyboard focus. Components attach these refs to their elements. */
export class Focus {
  readonly composer = createRef<HTMLTextAreaElement>();
  readonly note = createRef<HTMLTextAreaElement>();
  readonly modes = createRef<HTMLDivElement>();
  readonly drawerButton = createRef<HTMLButtonElement>();
  readonly findings = createRef<HTMLUListElement>();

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

  toFinding(markId: string): void {
    this.findings.current
      ?.querySelector<HTMLElement>(`[data-mark="${CSS.escape(markId)}"] button`)
      ?.focus();
  }
}
