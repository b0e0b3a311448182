import { hasCode, messageOf } from "../common/errors";
import type { MarkdownPatch } from "../contract/page/pageMessages";
import { isUrl } from "../common/urls";
import type { CodeDocument } from "../documents/formats/code/codeDocument";
import type { SourceDocument } from "../documents/document";
import {
  isInCode,
  parseDocument,
  parseLike,
  readCode,
  readDocument,
  sourceFileOf,
} from "./documents";
import type { Document, Written } from "./documents";
import { FileWatcher } from "../system/files/fileWatcher";
import { OtherWriters } from "./otherWriters";
import type { Buffers } from "./sourceFile";
import { kindOf } from "./target";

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
  /** How many times the pages have had to load again, as when an asset changes. */
  reloads = 0;
  readonly writers = new OtherWriters();
  /** The pages that have been put on screen, and the other files that those have loaded. */
  readonly visited = new Set<string>();
  readonly assets = new Set<string>();
  private readonly pages = new Map<string, Page>();
  private readonly code = new Map<string, CodeDocument | undefined>();
  private readonly unsaved = new Map<string, SourceDocument>();
  private appProblem: string | null = null;
  private settling?: NodeJS.Timeout;
  private readonly watcher = new FileWatcher((files) => this.changed(files));

  /** `baseOf` gives a file's text without the edits that were saved into it. */
  constructor(
    private readonly onChange: () => void,
    private readonly baseOf: (file: string, latest: Document) => string,
    private readonly buffers?: Buffers,
  ) {}

  /** Undefined while the file cannot be shown; `problem` then says why. */
  current(file: string): Document | undefined {
    if (!kindOf(file)) return undefined;
    const page = this.page(file);
    return page.problem ? undefined : page.disk;
  }

  /** The file as the person has it: with their unsaved changes, if the editor has any. */
  latest(file: string): Document | undefined {
    return this.withUnsaved(file, this.current(file)) as Document | undefined;
  }

  latestOf(written: Written): SourceDocument | undefined {
    return this.withUnsaved(sourceFileOf(written), this.documentOf(written));
  }

  isUnsaved(file: string): boolean {
    return this.buffers?.dirtyText(file) !== undefined;
  }

  /** Call when the text of a file in the editor has changed. */
  typedIn(file: string): void {
    if (this.pages.has(file) || this.code.has(file)) this.onChange();
  }

  /** What a page is rendered from. The page makes the unsent edits itself, saved or not. */
  shown(file: string): Document | undefined {
    const latest = this.latest(file);
    if (!latest) return undefined;
    const page = this.page(file);
    const [last] = page.revisions;
    const base = this.baseOf(file, latest);
    if (last?.text === base) return last;
    const shown = parseDocument(latest.kind, base, latest);
    page.revisions = [shown, ...page.revisions].slice(0, KEPT_REVISIONS);
    return shown;
  }

  /** The text of a revision that is in memory. */
  textOf(revision: string): string | undefined {
    const all = [...this.pages.values()].flatMap(({ disk, revisions }) => [disk, ...revisions]);
    return [...all, ...this.unsaved.values()].find((document) => document?.revision === revision)
      ?.text;
  }

  /** The current document, without waiting for the watcher to notice a change. */
  fresh(file: string): Document | undefined {
    if (this.pages.has(file) && this.read(file)) queueMicrotask(this.onChange);
    return this.current(file);
  }

  problem(file: string): string | null {
    if (isUrl(file)) return this.appProblem;
    return kindOf(file) ? this.page(file).problem : null;
  }

  reportApp(problem: string | null): void {
    if (problem === this.appProblem) return;
    this.appProblem = problem;
    this.onChange();
  }

  /** The document that something is written in. With `fresh`, the disk is asked and not the watcher. */
  documentOf(written: Written, fresh = false): SourceDocument | undefined {
    const path = sourceFileOf(written);
    if (!isInCode(written)) return fresh ? this.fresh(path) : this.current(path);
    this.watcher.add(path);
    if (fresh || !this.code.has(path)) this.code.set(path, readCode(path, this.code.get(path)));
    return this.code.get(path);
  }

  /** What takes a Markdown page from one revision to another, by default the newest. */
  patch(file: string, from: string, to = ""): MarkdownPatch | undefined {
    const shown = this.revision(file, to) ?? this.shown(file);
    const earlier = this.revision(file, from);
    if (shown?.kind !== "markdown") return undefined;
    return shown.patchFrom(earlier?.kind === "markdown" ? earlier : undefined);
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

  reload(): void {
    this.reloads++;
    this.onChange();
  }

  dispose(): void {
    this.watcher.dispose();
    clearTimeout(this.settling);
  }

  private withUnsaved(file: string, disk?: SourceDocument): SourceDocument | undefined {
    const text = disk && this.buffers?.dirtyText(file);
    const earlier = this.unsaved.get(file);
    this.unsaved.delete(file);
    if (!disk || text === undefined) return disk;
    try {
      const document = parseLike(earlier?.kind === disk.kind ? earlier : disk, text);
      this.unsaved.set(file, document);
      return document;
    } catch (error) {
      // The file is refused, with the cause, once it is saved like this.
      if (hasCode(error, "too_deep")) return disk;
      throw error;
    }
  }

  private page(file: string, disk?: Document): Page {
    let page = this.pages.get(file);
    if (!page) {
      this.pages.set(file, (page = { disk, revisions: [], problem: null }));
      this.watcher.add(file);
      this.read(file, true);
    }
    return page;
  }

  /** Answers whether anything is different now. */
  private read(file: string, isFirst = false): boolean {
    const page = this.page(file);
    const { problem, disk } = page;
    try {
      page.disk = readDocument(file, disk);
      page.problem = null;
      if (page.disk !== disk || isFirst)
        this.noteWrite(file, isFirst ? undefined : disk, page.disk);
      return page.disk !== disk || problem !== null;
    } catch (error) {
      page.problem = messageOf(error);
      return page.problem !== problem;
    }
  }

  private noteWrite(file: string, before: Document | undefined, now: Document): void {
    this.writers.saw(file, before?.text, now.text);
    const wait = this.writers.waitToShow(file);
    if (wait === 0) return;
    clearTimeout(this.settling);
    this.settling = setTimeout(this.onChange, wait + 5).unref();
  }

  private changed(files: string[]): void {
    const assetChanged = files.some((file) => this.assets.has(file));
    const documents = files.filter((file) => this.pages.has(file) && this.read(file));
    const sources = files.filter((file) => this.code.delete(file));
    if (assetChanged) this.reloads++;
    if (assetChanged || documents.length + sources.length > 0) this.onChange();
  }
}
