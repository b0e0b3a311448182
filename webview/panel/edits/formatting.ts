import type { Layout } from "../../../src/contract/page/pageLayout";
import type { EditAction, PageCommand } from "../../../src/contract/page/pageMessages";
import type { Focus } from "../ui/focus";
import type { Watched } from "../ui/watched";

/** What the format bar does to the page's selection. */
export class Formatting {
  /** Set while the bar asks for a link's address. `href` is the address that the selection has now. */
  linkPrompt: { href: string } | null = null;

  constructor(
    private readonly command: (command: PageCommand) => void,
    private readonly layout: Watched<Layout | null>,
    private readonly focus: Focus,
    private readonly changed: () => void,
  ) {}

  apply(action: EditAction): void {
    this.command({ type: "act", action });
  }

  askForLink(): void {
    this.linkPrompt = { href: this.layout.value?.formats?.href ?? "" };
    this.changed();
  }

  /** An empty address removes the link. */
  setLink(href: string): void {
    this.apply({ name: "link", href });
    this.closeLinkPrompt();
  }

  closeLinkPrompt(): void {
    this.linkPrompt = null;
    this.changed();
    this.focus.toPage();
  }
}
