import {
  deadEndHello,
  layout,
  pageHello,
  type PageHello,
} from "../../../src/contract/page/pageLayout";
import type { PageCommand, PageMessage } from "../../../src/contract/page/pageMessages";
import type { Stage } from "./stage";
import { currentTheme, onThemeChange } from "./theme";

export interface LineEvents {
  /** Whether the page may be what it says. If not, its hello is ignored. */
  accepts(hello: PageHello): boolean;
  connected(hello: PageHello): void;
  /** The frame shows something that is not under review. */
  left(): void;
  /** The reader has asked to go back from a broken link. */
  wantsBack(): void;
  message(message: PageMessage): void;
}

/** The page sends its hello before its `load` event, but the hello may arrive just after it. */
const HELLO_WAIT_MS = 300;

/** The message port to the script of whichever page the frame shows. Each page brings its own. */
export class PageLine {
  private port?: MessagePort;
  private saidHello = false;
  private hellos = 0;
  private gathered?: PageCommand[];

  constructor(
    private readonly stage: Stage,
    private readonly events: LineEvents,
  ) {
    addEventListener("message", (event) => this.answer(event));
    stage.frame.addEventListener("load", () => this.loaded());
    onThemeChange(() => this.sendTheme());
  }

  send(command: PageCommand): void {
    if (this.gathered) this.gathered.push(command);
    else this.port?.postMessage([command]);
  }

  /** The browser may draw a frame between two messages, such as new text without its highlights. */
  inOneMessage(give: () => void): void {
    if (this.gathered) return give();
    const commands: PageCommand[] = (this.gathered = []);
    try {
      give();
    } finally {
      this.gathered = undefined;
      if (commands.length > 0) this.port?.postMessage(commands);
    }
  }

  private sendTheme(): void {
    this.send({ type: "theme", theme: currentTheme() });
  }

  private answer({ source, data, ports: [port] }: MessageEvent<unknown>): void {
    if (source !== this.stage.frame.contentWindow || !port) return;
    if (deadEndHello.safeParse(data).success) {
      this.hangUp();
      this.use(port, () => navigator.userActivation.isActive && this.events.wantsBack());
      return this.sendTheme();
    }
    const hello = pageHello.safeParse(data).data;
    if (!hello || !this.events.accepts(hello)) return;
    this.use(port, (event) => void this.receive(event.data));
    this.events.connected(hello);
  }

  private use(port: MessagePort, listener: (event: MessageEvent<unknown>) => void): void {
    this.port?.close();
    [this.port, this.saidHello] = [port, true];
    this.hellos++;
    port.onmessage = listener;
  }

  private loaded(): void {
    if (!this.stage.address) return;
    if (this.saidHello) return void (this.saidHello = false);
    const { hellos } = this;
    // By then the user may have gone on, and a later page may have said its own hello.
    setTimeout(() => {
      if (this.hellos === hellos) this.hangUp();
      else if (this.hellos === hellos + 1) this.saidHello = false;
    }, HELLO_WAIT_MS);
  }

  private hangUp(): void {
    this.port?.close();
    this.events.left();
  }

  /**
   * Most schemas load on first use, for a faster start. They are in this same bundle, so the import
   * finishes before the next message arrives, and messages stay in order.
   */
  private async receive(data: unknown): Promise<void> {
    const message =
      layout.safeParse(data).data ??
      (await import("../../../src/contract/page/pageMessages")).pageMessage.safeParse(data).data;
    if (message) this.events.message(message);
  }
}
