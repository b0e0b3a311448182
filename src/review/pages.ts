import { messageOf } from "../contract/errors";
import { isUrl } from "../contract/urls";
import type { CodeDocument } from "../source/code/codeDocument";
import type { SourceDocument } from "../source/document";
import { parseDocument, readCode, readDocument, type Document, type Written } from "./documents";
import { FileWatcher } from "./fileWatcher";

/** A page on screen can be a save or two behind its file. */
const KEPT_REVISIONS = 3;

interface Page {
  disk?: Document;
  /** What pages have been rendered from, newest first. */
  revisions: Document[];
  problem: string | null;
}

/** The documents of one review and the assets that they load, kept current with the disk. */
export class Pages {
  /** How many times an asset has changed. */
  assetChanges = 0;
  private readonly pages = new Map<string, Page>();
  private readonly code = new Map<string, CodeDocument | undefined>();
  private appProblem: string | null = null;
  private readonly assets = new Set<string>();
  private readonly watcher = new FileWatcher((files) => this.changed(files));

  /** `baseOf` gives a file's text without the edits that were saved into it. */
  constructor(
    private readonly onChange: () => void,
    private readonly baseOf: (file: string, disk: Document) => string,
  ) {}

  /** Undefined while the file cannot be shown; `problem` then says why. */
  current(file: string): Document | undefined {
    if (isUrl(file)) return undefined;
    const page = this.page(file);
    return page.problem ? undefined : page.disk;
  }

  /** What a page is rendered from. The page makes the unsent edits itself, saved or not. */
  shown(file: string): Document | undefined {
    const disk = this.current(file);
    if (!disk) return undefined;
    const page = this.page(file);
    const [last] = page.revisions;
    const base = this.baseOf(file, disk);
    if (last?.text === base) return last;
    const shown = parseDocument(disk.kind, base, disk);
    page.revisions = [shown, ...page.revisions].slice(0, KEPT_REVISIONS);
    return shown;
  }

  /** The text of a revision that is in memory. */
  textOf(revision: string): string | undefined {
    const all = [...this.pages.values()].flatMap(({ disk, revisions }) => [disk, ...revisions]);
    return all.find((document) => document?.revision === revision)?.text;
  }

  /** The current document, without waiting for the watcher to notice a change. */
  fresh(file: string): Document | undefined {
    if (this.pages.has(file) && this.read(file)) queueMicrotask(this.onChange);
    return this.current(file);
  }

  problem(file: string): string | null {
    return isUrl(file) ? this.appProblem : this.page(file).problem;
  }

  reportApp(problem: string | null): void {
    if (problem === this.appProblem) return;
    this.appProblem = problem;
    this.onChange();
  }

  /** The document that something is written in. With `fresh`, the disk is asked and not the watcher. */
  documentOf({ file, origin }: Written, fresh = false): SourceDocument | undefined {
    const path = origin?.file;
    if (!path) return fresh ? this.fresh(file) : this.current(file);
    this.watcher.add(path);
    if (fresh || !this.code.has(path)) this.code.set(path, readCode(path, this.code.get(path)));
    return this.code.get(path);
  }

  revision(file: string, revision: string): Document | undefined {
    return this.pages.get(file)?.revisions.find((document) => document.revision === revision);
  }

  /** Starts from a document that the caller has just read, so that it is parsed only once. */
  preload(file: string, document: Document): void {
    this.page(file, document);
  }

  /** A missing asset is watched too, since an agent may be about to write it. */
  watchAsset(file: string): void {
    this.assets.add(file);
    this.watcher.add(file);
  }

  dispose(): void {
    this.watcher.dispose();
  }

  private page(file: string, disk?: Document): Page {
    let page = this.pages.get(file);
    if (!page) {
      this.pages.set(file, (page = { disk, revisions: [], problem: null }));
      this.watcher.add(file);
      this.read(file);
    }
    return page;
  }

  /** Answers whether anything is different now. */
  private read(file: string): boolean {
    const page = this.page(file);
    const { problem, disk } = page;
    try {
      page.disk = readDocument(file, disk);
      page.problem = null;
      return page.disk !== disk || problem !== null;
    } catch (error) {
      page.problem = messageOf(error);
      return page.problem !== problem;
    }
  }

  private changed(files: string[]): void {
    const assetChanged = files.some((file) => this.assets.has(file));
    const documents = files.filter((file) => this.pages.has(file) && this.read(file));
    const sources = files.filter((file) => this.code.delete(file));
    if (assetChanged) this.assetChanges++;
    if (assetChanged || documents.length + sources.length > 0) this.onChange();
  }
}
