import type { Commenting } from "../comments/commenting";
import type { ReviewClient } from "../connection/reviewClient";
import type { DrawerState } from "../drawer/drawerState";
import type { PageFrame } from "../page/pageFrame";
import type { Focus } from "../ui/focus";
import type { ItemLinks } from "../ui/SourceLink";

/** Takes the user to a comment, an edit or a finding: on the page, in the composer or in the drawer. */
export class ItemNavigator implements ItemLinks {
  constructor(
    private readonly client: ReviewClient,
    private readonly frame: PageFrame,
    private readonly commenting: Commenting,
    private readonly drawer: DrawerState,
    private readonly focus: Focus,
    readonly canRevealSource: boolean,
  ) {}

  revealSource(id: string): void {
    this.client.ask({ type: "revealSource", id });
  }

  /** An item whose file has no page is shown in the source instead. */
  showOnPage(id: string): void {
    const file = this.pageOf(id);
    const [past] = this.client.rounds.flatMap(({ comments, edits, files }) =>
      [...comments, ...edits].flatMap((item) =>
        item.id === id ? { ...item, ...files[item.file] } : [],
      ),
    );
    if (file) this.scrollTo(id, file);
    else if (past?.url) this.scrollTo(id, past.file, past.url);
    else this.revealSource(id);
  }

  /** Never shows the source, because that would take the keyboard away from the composer. */
  showAndOpen(id: string): void {
    const file = this.pageOf(id);
    if (file) this.scrollTo(id, file);
    this.open(id);
  }

  /** Opens a comment in the composer, and anything else in the drawer. */
  open(id: string): void {
    if (this.client.view?.comments.some((comment) => comment.id === id)) {
      this.commenting.open(id);
      return this.goToComposer();
    }
    this.drawer.setOpen(true);
    this.focus.toFinding(id);
  }

  goToComposer(): void {
    this.drawer.closeIfCoveringPage();
    this.focus.toComposer();
  }

  scrollTo(id: string, file: string, url?: string): void {
    this.frame.scrollTo(id, file, url);
    this.drawer.closeIfCoveringPage();
  }

  private pageOf(id: string): string | undefined {
    const { comments = [], edits = [], files = {} } = this.client.view ?? {};
    const file = [...comments, ...edits].find((item) => item.id === id)?.file;
    return file && files[file]?.url ? file : undefined;
  }
}
