import { join } from "node:path";
import { asText, readCopy } from "../../agentReviews/engine/copies";
import type { Finding, Review } from "../../agentReviews/engine/review";
import type { Placement } from "../../contract/places";
import type { Pin } from "../../contract/stored/storedReview";
import { revisionOf, type SourceDocument } from "../../documents/document";
import { fileNamedIn, findLocation } from "../../documents/findLocation";
import { slice } from "../../documents/spans";
import { Files } from "../../targets/file/files";
import type { Buffers } from "../../targets/file/sourceFile";
import { Tracker, type Tracked } from "../places/tracker";

/** A location that names no file is looked for in this many. */
const MAX_SEARCHED = 20;

export interface FindingPlace {
  file: string;
  /** Undefined when the location names nothing in the file, or that text is gone. */
  found?: Tracked;
  /** The file as the person has it. */
  document?: SourceDocument;
}

/** Ties a finding to the text that its reviewer read, and follows that text as a comment is followed. */
export class FindingPlaces {
  readonly files: Files;
  private readonly texts = new Map<string, string>();
  private readonly copies = new Map<string, { text: string; revision: string } | undefined>();
  private readonly tracker = new Tracker((revision) => this.texts.get(revision));
  private readonly pins = new Map<string, Pin | undefined>();

  constructor(onChange: () => void, buffers?: Buffers) {
    this.files = new Files(onChange, buffers);
  }

  of(review: Review, finding: Finding): FindingPlace | undefined {
    const pin = this.pinOf(review, finding);
    const document = pin?.origin ? this.files.latestOf(pin) : undefined;
    return pin && { file: pin.file, document, found: this.tracker.find(pin, document) };
  }

  onPage(review: Review, finding: Finding, page?: SourceDocument): Placement | null {
    const pin = this.pinOf(review, finding);
    return (pin && this.tracker.find(pin, page)?.placement) ?? null;
  }

  dispose(): void {
    this.files.dispose();
  }

  private pinOf(review: Review, { round, location }: Finding): Pin | undefined {
    const { files = {}, hash } = review.rounds[round - 1] ?? {};
    const key = JSON.stringify([review.folder, hash, round, location, Object.keys(files).length]);
    if (!this.pins.has(key)) this.pins.set(key, this.pin(review, files, location));
    return this.pins.get(key);
  }

  private pin(
    { folder, project }: Review,
    files: Record<string, string>,
    location: string,
  ): Pin | undefined {
    const { file: named, rest } = fileNamedIn(location, Object.keys(files));
    const candidates = named ? [named] : Object.keys(files).slice(0, MAX_SEARCHED);
    const pins = candidates.map((path): Pin => {
      const file = join(project, path);
      const copy = this.copyOf(folder, files[path] ?? "");
      const span = copy && findLocation(copy.text, rest);
      const anchor = {
        prefix: "",
        quote: copy && span ? slice(copy.text, span) : "",
        suffix: "",
        selector: "",
      };
      const origin = copy && span ? { ...span, file, revision: copy.revision, raw: true } : null;
      return { file, origin, subject: { kind: "selection", section: "", anchor } };
    });
    return pins.find(({ origin }) => origin) ?? pins[0];
  }

  private copyOf(folder: string, hash: string): { text: string; revision: string } | undefined {
    if (!this.copies.has(hash)) {
      try {
        const text = asText(readCopy(folder, hash));
        this.texts.set(revisionOf(text), text);
        this.copies.set(hash, { text, revision: revisionOf(text) });
      } catch {
        // Without its copy the finding still shows, at the top of its file.
        return undefined;
      }
    }
    return this.copies.get(hash);
  }
}
