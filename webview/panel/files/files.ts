import { tally } from "../../../src/common/tally";
import type { FileList, ListedFile } from "../../../src/contract/panel/fileList";
import type { Commenting } from "../comments/commenting";
import type { ReviewClient } from "../connection/reviewClient";
import type { PageFrame } from "../page/pageFrame";

/** The files of a folder or a Git change, and the choice among them. */
export class Files {
  list: FileList = { files: [], total: 0, state: "" };
  /** Whether the tree shows. A narrow panel has room for it only above the page. */
  isOpen = true;

  constructor(
    private readonly client: ReviewClient,
    private readonly frame: PageFrame,
    private readonly commenting: Commenting,
    private readonly changed: () => void,
  ) {}

  get current(): ListedFile | undefined {
    return this.list.files.find(({ file }) => file === this.client.view?.page.file);
  }

  received(list: FileList): void {
    const { current, client } = this;
    const place = current ? this.list.files.indexOf(current) : 0;
    const { page, target, composing } = client.view ?? {};
    this.list = list;
    // The file on screen has left the list, so the next one takes its place, unless it is being commented on.
    const hasLeft = (current !== undefined || page?.file === target) && !this.current;
    const next = list.files[place] ?? list.files.at(-1);
    if (next && hasLeft && !composing) this.choose(next);
    this.changed();
  }

  choose({ file, url }: ListedFile): void {
    this.frame.visit(file, url);
  }

  /** The file before or after the one on screen, if there is one. */
  neighbour(by: 1 | -1): ListedFile | undefined {
    const { current, list } = this;
    return list.files[current ? list.files.indexOf(current) + by : 0];
  }

  step(by: 1 | -1): void {
    const next = this.neighbour(by);
    if (next) this.choose(next);
  }

  isViewed({ file, hash }: ListedFile): boolean {
    return this.client.view?.collection?.viewed[file] === hash;
  }

  setViewed({ file, hash }: ListedFile, isViewed: boolean): void {
    this.client.change({ type: "viewed", path: file, hash: isViewed ? hash : null });
  }

  /** By file, how many open comments and edits it has. */
  get feedbackCounts(): Map<string, number> {
    const { comments = [], edits = [] } = this.client.view ?? {};
    const open = [...comments.filter(({ removed }) => !removed), ...edits];
    return tally(open.map(({ file }) => file));
  }

  commentOnFile({ file, name }: ListedFile): void {
    const anchor = { prefix: "", quote: name, suffix: "", selector: "" };
    const subject = { kind: "element", anchor, section: "", wholeFile: true } as const;
    this.commenting.start(file, { revision: "", subject, place: null }, null);
  }

  setOpen(isOpen: boolean): void {
    this.isOpen = isOpen;
    this.changed();
  }
}
