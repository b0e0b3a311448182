import type { Details, Fact, Step } from "../../contract/stored/ledger";
import { inheritUnknown } from "../../system/files/unknownFields";
import type { Review } from "./review";

/** One step in the making. Its review shows each fact at once, and a throw discards them all. */
export class Draft<Settings> {
  readonly files = new Map<string, string>();

  constructor(
    readonly review: Review<Settings>,
    readonly step: Step,
  ) {}

  add(fact: Fact): void {
    // New settings replace the last ones, but keep the fields that another version gave those.
    if (fact.type === "configured")
      inheritUnknown(fact.settings, this.review.configurations.at(-1)?.details);
    this.step.facts.push(fact);
    this.review.take(fact, this.step);
  }

  note(kind: string, details: Details = {}): void {
    this.add({ type: "noted", kind, details });
  }

  /** A file of the review's folder, which is on disk before the ledger names it. */
  keep(name: string, content: string): void {
    this.files.set(name, content);
  }
}
