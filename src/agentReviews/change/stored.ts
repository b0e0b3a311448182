/**
 * The change reviews of a repository, as one command sees them. There can be thousands, so a ledger
 * is parsed only when it is needed.
 */
import { readFileSync } from "node:fs";
import { Ledger, ledgerPath } from "../engine/ledger";
import type { Policy } from "../engine/policy";
import { hasReceipt } from "./receipt";
import type { Repository } from "./repository";
import { foldersOf, isOfWorkTree } from "./reviews";
import { candidateTree, isReplaceable, phaseOf, type Change, type ChangeSettings } from "./state";

export class StoredReviews {
  private readonly folders: string[];
  private readonly texts = new Map<string, string>();
  private readonly parsed = new Map<string, Change>();
  private readonly approvals = new Map<string, Change[]>();
  readonly isOwn: (folder: string) => boolean;

  constructor(
    readonly repository: Repository,
    private readonly policy: Policy<ChangeSettings>,
  ) {
    this.folders = foldersOf(repository, false);
    this.isOwn = isOfWorkTree(repository);
  }

  /** Newest first, like every list here. */
  *all(isWanted: (folder: string) => boolean = () => true): Generator<Change> {
    for (const folder of this.folders) if (isWanted(folder)) yield this.read(folder);
  }

  /** Those of this work tree. */
  own(): Generator<Change> {
    return this.all(this.isOwn);
  }

  /** The newest review that began or ended with this tree, and has a say about it. */
  verdictOn(tree: string): Change | undefined {
    for (const review of this.about(tree)) return review;
    return undefined;
  }

  /** The approvals of this tree that have a receipt, and that no later review has put in doubt. */
  approvalsOf(tree: string): Change[] {
    return remembered(this.approvals, tree, () => {
      const found: Change[] = [];
      for (const review of this.about(tree)) {
        if (phaseOf(review) !== "approved" || candidateTree(review) !== tree) break;
        if (hasReceipt(review)) found.push(review);
      }
      return found;
    });
  }

  isValid(review: Change): boolean {
    return (
      phaseOf(review) === "approved" &&
      this.approvalsOf(candidateTree(review)).some(({ folder }) => folder === review.folder)
    );
  }

  /**
   * Each row of approvals that ends with this tree, shortest first. In a row, the oldest comes first,
   * and each starts from the tree that the one before it approved.
   */
  *chainsTo(tree: string): Generator<Chain> {
    const reached = new Set([tree]);
    const queue: [string, Change[]][] = [[tree, []]];
    for (const [end, later] of queue) {
      for (const review of this.approvalsOf(end)) {
        const chain: Chain = [review, ...later];
        yield chain;
        const { baseTree } = review.settings;
        if (!reached.has(baseTree)) queue.push([baseTree, chain]);
        reached.add(baseTree);
      }
    }
  }

  /** The approvals that lead from one tree to another. It is empty if they are the same. */
  chainBetween(from: string, to: string): Change[] | undefined {
    if (from === to) return [];
    // Most trees start no review, and knowing that saves a walk through all earlier approvals.
    const startsThere = new RegExp(`"baseTree":\\s*"${from}"`);
    if (!this.folders.some((folder) => startsThere.test(this.textOf(folder)))) return undefined;
    for (const chain of this.chainsTo(to)) if (chain[0].settings.baseTree === from) return chain;
    return undefined;
  }

  /** It throws on a ledger that may be about this tree and cannot be read, and a gate then denies. */
  private *about(tree: string): Generator<Change> {
    const mayBe = (text: string): boolean => text.includes(tree) || !text.trimEnd().endsWith("}");
    for (const review of this.all((folder) => mayBe(this.textOf(folder)))) {
      const isAbandonedRetry = phaseOf(review) === "abandoned" && review.findings.length === 0;
      if (isAbandonedRetry || isReplaceable(review)) continue;
      if (candidateTree(review) === tree || review.settings.initialTree === tree) yield review;
    }
  }

  private textOf(folder: string): string {
    return remembered(this.texts, folder, () => readFileSync(ledgerPath(folder), "latin1"));
  }

  private read(folder: string): Change {
    return remembered(this.parsed, folder, () => new Ledger(this.policy, folder).read());
  }
}

export type Chain = [Change, ...Change[]];

function remembered<Value>(known: Map<string, Value>, key: string, make: () => Value): Value {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}

/** The first few of a list that is made as it is read. */
export function take<Item>(items: Iterable<Item>, most: number): Item[] {
  const taken: Item[] = [];
  for (const item of items) if (taken.push(item) === most) break;
  return taken;
}
