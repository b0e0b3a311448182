import type { ReadingPlace } from "../../src/contract/page/pageMessages";
import type { ReviewChange } from "../../src/contract/panel/panelMessages";
import type { Transport } from "./transport";

export interface Request {
  requestId: string;
  change: ReviewChange;
}

interface Remembered {
  /** The editor needs this to restore the panel. */
  reviewId: string;
  /** Changes that the host has not confirmed, oldest first. */
  outbox: Request[];
  /** The reader's place in the review's target. */
  place: ReadingPlace | null;
  drawerOpen: boolean;
  /** The words of decisions that are not made yet. */
  answers: Record<string, string | undefined>;
}

/** What the panel keeps across its own reloads. */
export class Memory {
  readonly state: Readonly<Remembered>;

  constructor(
    private readonly transport: Transport,
    reviewId: string,
  ) {
    const earlier = transport.load() as Partial<Remembered> | null | undefined;
    this.state = { outbox: [], place: null, drawerOpen: false, answers: {}, ...earlier, reviewId };
    this.update({});
  }

  update(changes: Partial<Remembered>): void {
    this.transport.save(Object.assign(this.state, changes));
  }
}
