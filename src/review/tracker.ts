import type { LineRange } from "../contract/batch";
import type { Subject } from "../contract/places";
import type { Origin } from "../contract/storedReview";
import { Alignment } from "../source/carry/alignment";
import { follow, type Whereabouts } from "../source/carry/follow";
import type { SourceDocument } from "../source/document";
import { Lines } from "../source/lines";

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

  constructor(private readonly textOf: (revision: string) => string | undefined) {}

  find({ origin, subject }: Pinned, document?: SourceDocument): Tracked | undefined {
    if (!origin || !document) return undefined;
    const memo = this.memoFor(document);
    const key = JSON.stringify([origin, subject.anchor.quote]);
    if (!memo.results.has(key)) {
      const found = this.follow(origin, subject.anchor.quote, document, memo);
      memo.results.set(key, found && { ...found, range: memo.lines.range(found.span) });
    }
    return memo.results.get(key);
  }

  private follow(
    origin: Origin,
    quote: string,
    document: SourceDocument,
    { alignments }: Memo,
  ): Whereabouts | undefined {
    if (origin.revision === document.revision) return follow(origin, quote, document);
    if (!alignments.has(origin.revision)) {
      const before = this.textOf(origin.revision);
      const alignment = before === undefined ? undefined : new Alignment(before, document.text);
      alignments.set(origin.revision, alignment);
    }
    const alignment = alignments.get(origin.revision);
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
