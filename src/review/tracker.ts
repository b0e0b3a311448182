import type { LineRange } from "../contract/batch";
import type { Span, Subject } from "../contract/places";
import type { Origin } from "../contract/storedReview";
import { Alignment } from "../documents/carry/alignment";
import { follow, type Whereabouts } from "../documents/carry/follow";
import type { Revisions } from "../documents/check/checkEdit";
import type { SourceDocument } from "../documents/document";
import { Lines } from "../documents/lines";
import { parseLike } from "./documents";

export interface Pinned {
  subject: Subject;
  origin: Origin | null;
}

export interface Tracked extends Whereabouts {
  range: LineRange;
}

interface Memo {
  lines: Lines;
  alignments: Map<string, Alignment | undefined>;
  results: Map<string, Tracked | undefined>;
}

/**
 * Finds comments in any revision of their file. It always starts from the revision that a comment
 * is pinned to, so a passing state of the file, such as another branch, does no lasting harm.
 */
export class Tracker {
  private readonly memos = new WeakMap<SourceDocument, Memo>();
  private readonly earlier = new Map<string, WeakRef<SourceDocument>>();

  constructor(private readonly textOf: (revision: string) => string | undefined) {}

  find({ origin, subject }: Pinned, document?: SourceDocument): Tracked | undefined {
    if (!origin || !document) return undefined;
    const memo = this.memoFor(document);
    const key = JSON.stringify([origin, subject.anchor.quote]);
    if (!memo.results.has(key)) {
      const found = this.follow(origin, subject.anchor.quote, document);
      memo.results.set(key, found && { ...found, range: memo.lines.range(found.span) });
    }
    return memo.results.get(key);
  }

  rangeIn(document: SourceDocument, span: Span): LineRange {
    return this.memoFor(document).lines.range(span);
  }

  /** Undefined when the text of the earlier revision is not kept. */
  alignment(revision: string, document: SourceDocument): Alignment | undefined {
    const { alignments } = this.memoFor(document);
    if (!alignments.has(revision)) {
      const before = this.textOf(revision);
      alignments.set(
        revision,
        before === undefined ? undefined : new Alignment(before, document.text),
      );
    }
    return alignments.get(revision);
  }

  /** An earlier revision beside a document, for comparing what the two show. */
  revisions(revision: string, now: SourceDocument): Revisions | undefined {
    const alignment = this.alignment(revision, now);
    if (!alignment) return undefined;
    const key = `${now.kind} ${revision}`;
    const then = this.earlier.get(key)?.deref() ?? parseLike(now, alignment.oldText);
    this.earlier.set(key, new WeakRef(then));
    return { then, now, alignment };
  }

  private follow(origin: Origin, quote: string, document: SourceDocument): Whereabouts | undefined {
    if (origin.revision === document.revision) return follow(origin, quote, document);
    const alignment = this.alignment(origin.revision, document);
    return alignment && follow(origin, quote, document, alignment);
  }

  private memoFor(document: SourceDocument): Memo {
    const memo = this.memos.get(document) ?? {
      lines: new Lines(document.text),
      alignments: new Map(),
      results: new Map(),
    };
    this.memos.set(document, memo);
    return memo;
  }
}
