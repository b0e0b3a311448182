import { ReviewError } from "../../common/errors";
import type { LineRange, NotebookCell } from "../../contract/agent/batch";
import type { Span, Subject } from "../../contract/places";
import type { Origin } from "../../contract/stored/storedReview";
import type { SourceDocument } from "../../documents/document";
import { CodeDocument } from "../../documents/formats/code/codeDocument";
import { Lines } from "../../documents/lines";
import { tagAt } from "../../documents/locate";
import { changedLine, followPast } from "../../documents/matching/following/changedLine";
import type { ChangedLine } from "../../documents/matching/following/changedLine";
import { follow, type Whereabouts } from "../../documents/matching/following/follow";
import { Matching } from "../../documents/matching/matching";

export interface Pinned {
  subject: Subject;
  origin: Origin | null;
}

export interface Tracked extends Whereabouts {
  range: LineRange;
  notebookCell?: NotebookCell;
}

interface Memo {
  lines: Lines;
  changedLines: Map<string, ChangedLine | undefined>;
  matchings: Map<string, Matching | undefined>;
  results: Map<string, Tracked | undefined>;
}

/**
 * Finds comments in any revision of their file. It always starts from the revision that a comment
 * is pinned to, so a passing state of the file, such as another branch, does no lasting harm.
 */
export class Tracker {
  private readonly memos = new WeakMap<SourceDocument, Memo>();
  private readonly earlier = new Map<string, WeakRef<SourceDocument>>();

  constructor(readonly textOf: (revision: string) => string | undefined) {}

  /**
   * With `anyTwin`, any of several identical blocks is accepted. That suits an edit, which is
   * checked against the block's words anyway.
   */
  find(
    { origin, subject }: Pinned,
    document?: SourceDocument,
    anyTwin = false,
  ): Tracked | undefined {
    if (subject.wholeFile && document) return this.whole(document);
    if (!origin || !document) return undefined;
    const memo = this.memoFor(document);
    const { quote } = subject.anchor;
    const key = JSON.stringify([origin, quote, anyTwin]);
    if (!memo.results.has(key)) {
      const found = this.follow(origin, quote, document, anyTwin);
      const notebookCell = found && document.cellAt?.(found.span);
      memo.results.set(
        key,
        found && { ...found, range: memo.lines.range(found.span), notebookCell },
      );
    }
    return memo.results.get(key);
  }

  /**
   * Moves an attached comment's origin to a newer revision. Matching is surer across fewer changes,
   * and faster when comments share a revision.
   */
  repinned(comment: Pinned, document: SourceDocument): Origin | null {
    const { origin } = comment;
    const found = this.find(comment, document);
    if (
      !origin ||
      origin.edge ||
      found?.state !== "attached" ||
      found.precision !== origin.precision
    )
      return origin;
    const { start, end } = found.span;
    const tag = origin.tag && tagAt(document, found.placement);
    return { ...origin, start, end, revision: document.revision, tag: tag ?? origin.tag };
  }

  rangeIn(document: SourceDocument, span: Span): LineRange {
    return this.memoFor(document).lines.range(span);
  }

  /** Undefined when the text of the earlier revision is not kept. */
  matching(revision: string, now: SourceDocument): Matching | undefined {
    const { matchings } = this.memoFor(now);
    if (!matchings.has(revision)) {
      const then = this.version(revision, now);
      matchings.set(revision, then ? new Matching(then, now) : this.byLines(revision, now));
    }
    return matchings.get(revision);
  }

  /** A revision of the same file as `like`, if its text is kept. */
  version(revision: string, like: SourceDocument): SourceDocument | undefined {
    if (revision === like.revision) return like;
    const kept = this.earlier.get(revision)?.deref();
    // Two files of different formats can have the same text.
    const known = kept?.constructor === like.constructor ? kept : undefined;
    const text = known ? undefined : this.textOf(revision);
    if (text === undefined) return known;
    try {
      const document = like.withText(text);
      this.earlier.set(revision, new WeakRef(document));
      return document;
    } catch (error) {
      // A comment can be made in the source editor on text that no page would take.
      if (error instanceof ReviewError) return undefined;
      throw error;
    }
  }

  private follow(
    origin: Origin,
    quote: string,
    document: SourceDocument,
    anyTwin: boolean,
  ): Whereabouts | undefined {
    if (origin.revision === document.revision) return follow(origin, quote, document);
    const line = this.changedLine(origin.revision, document);
    const shifted = line && followPast(line, origin, quote, document);
    if (shifted) return shifted;
    const matching = this.matching(origin.revision, document);
    return matching && follow(origin, quote, document, { matching, anyTwin });
  }

  private changedLine(revision: string, now: SourceDocument): ChangedLine | undefined {
    const { changedLines } = this.memoFor(now);
    if (!changedLines.has(revision)) {
      const then = this.textOf(revision);
      changedLines.set(revision, then === undefined ? undefined : changedLine(then, now.text));
    }
    return changedLines.get(revision);
  }

  /** A version that no page would take, such as a notebook with a merge conflict, still has lines. */
  private byLines(revision: string, now: SourceDocument): Matching | undefined {
    const text = this.textOf(revision);
    if (text === undefined) return undefined;
    return new Matching(new CodeDocument(text), new CodeDocument(now.text));
  }

  private whole(document: SourceDocument): Tracked {
    const span = { start: 0, end: document.text.length };
    return {
      state: "attached",
      span,
      precision: "exact",
      placement: null,
      range: this.rangeIn(document, span),
    };
  }

  private memoFor(document: SourceDocument): Memo {
    const memo = this.memos.get(document) ?? {
      lines: new Lines(document.text),
      changedLines: new Map(),
      matchings: new Map(),
      results: new Map(),
    };
    this.memos.set(document, memo);
    return memo;
  }
}
