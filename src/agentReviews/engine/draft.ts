import { ReviewError } from "../../common/errors";
import { projectPath, type Details, type Fact, type Step } from "../../contract/stored/ledger";
import { inheritUnknown } from "../../system/files/unknownFields";
import type { Review } from "./review";

/** A step that is not stored yet. `review` shows each fact as soon as it is added. */
export class Draft<Settings> {
  readonly files = new Map<string, string>();
  readonly projectChanges: (() => void)[] = [];

  constructor(
    readonly review: Review<Settings>,
    readonly step: Step,
  ) {}

  add(fact: Fact): void {
    // New settings replace the last ones, but keep the fields that another version gave those.
    if (fact.type === "configured")
      inheritUnknown(fact.settings, this.review.configurations.at(-1)?.details);
    this.step.facts.push(fact);
    this.review.applyFact(fact, this.step);
  }

  /** Adds a fact that only one protocol understands, such as a verdict. */
  note(kind: string, details: Details = {}): void {
    this.add({ type: "noted", kind, details });
  }

  /** Changes the user's files, but only once the step is allowed and its own files are stored. */
  changeProject(change: () => void): void {
    this.projectChanges.push(change);
  }

  /** Adds a file to the review's folder. It is written before the ledger that refers to it. */
  addFile(name: string, content: string): void {
    // The name may hold a finding's id, from a ledger that someone else wrote.
    if (!projectPath.safeParse(name).success)
      throw new ReviewError("damaged_store", `${name} is outside the review's folder.`);
    this.files.set(name, content);
  }
}
