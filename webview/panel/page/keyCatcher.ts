import type { HeldKey, PageCommand } from "../../../src/contract/page/pageMessages";
import { heldKeyOf } from "../../heldKey";

/** A key can be lost while the focus moves, so it goes back to the page only in a pause in typing. */
const PAUSE_MS = 200;

/**
 * Collects what the user types while an edited page reloads, and then passes it to the page. Its
 * field is not drawn by Preact, because it must appear and take the focus within a single event.
 */
export class KeyCatcher {
  readonly element = Object.assign(document.createElement("textarea"), {
    className: "key-catcher",
    ariaLabel: "Typed while the page loads",
    tabIndex: -1,
    hidden: true,
  });
  private keys: HeldKey[] = [];
  private isPageReady = true;
  private isComposing = false;
  /** The page was told that more keys may come, so it makes its own key presses wait for them. */
  private promisedMore = false;
  private timer?: number;

  constructor(
    private readonly command: (command: PageCommand) => void,
    private readonly frame: HTMLIFrameElement,
  ) {
    const field = this.element;
    for (const type of ["keydown", "beforeinput", "paste"])
      field.addEventListener(type, (event) => this.catchKey(event));
    field.addEventListener("compositionstart", () => (this.isComposing = true));
    field.addEventListener("compositionend", ({ data }) => {
      this.isComposing = false;
      this.add({ typed: data });
    });
    field.addEventListener("blur", () => this.flush());
    addEventListener("blur", () => setTimeout(() => this.takeKeyboardFromPage()));
    frame.parentElement?.addEventListener("mousedown", (event) => this.mouseDown(event));
  }

  hold(takeKeyboard: boolean): void {
    clearTimeout(this.timer);
    [this.isPageReady, this.promisedMore] = [false, false];
    this.frame.classList.toggle("reloading", takeKeyboard);
    this.takeKeyboardFromPage();
    this.command({ type: "keysHeld" });
  }

  /** Call when the page has restored its edits and its caret. */
  release(): void {
    this.isPageReady = true;
    this.letClicksThrough();
    this.flush();
  }

  letClicksThrough(): void {
    this.frame.classList.remove("reloading");
  }

  private takeKeyboardFromPage(): void {
    const isInPage = document.hasFocus() && document.activeElement === this.frame;
    if (isInPage && this.frame.classList.contains("reloading")) this.takeKeyboard();
  }

  private takeKeyboard(): void {
    this.element.hidden = false;
    this.element.focus({ preventScroll: true });
  }

  /** Records a click during the reload. Without it, the next keys would go to the wrong place. */
  private mouseDown(event: MouseEvent): void {
    if (this.isPageReady || event.target !== event.currentTarget) return;
    event.preventDefault();
    const { left, top, width } = this.frame.getBoundingClientRect();
    const scale = width / this.frame.offsetWidth;
    this.takeKeyboard();
    this.add({ clicked: { x: (event.clientX - left) / scale, y: (event.clientY - top) / scale } });
  }

  private catchKey(event: Event): void {
    const key = heldKeyOf(event);
    if (!key) return;
    event.preventDefault();
    this.add(key);
  }

  private add(key: HeldKey): void {
    this.keys.push(key);
    this.flush();
  }

  private flush(): void {
    if (!this.isPageReady) return this.hideIfDone();
    const more = document.activeElement === this.element;
    if (this.keys.length > 0 || more !== this.promisedMore)
      this.command({ type: "keys", keys: this.keys.splice(0), more });
    this.promisedMore = more;
    clearTimeout(this.timer);
    if (more) this.timer = setTimeout(() => this.handBack(), PAUSE_MS);
    else this.hideIfDone();
  }

  /** Asks the page to take the focus, so that keys keep arriving here until it really has it. */
  private handBack(): void {
    if (this.isComposing || document.activeElement !== this.element) return;
    this.command({ type: "focus" });
    this.timer = setTimeout(
      () => document.activeElement === this.element && this.frame.focus(),
      PAUSE_MS,
    );
  }

  private hideIfDone(): void {
    if (this.keys.length > 0 || document.activeElement === this.element) return;
    [this.element.hidden, this.element.value] = [true, ""];
  }
}
