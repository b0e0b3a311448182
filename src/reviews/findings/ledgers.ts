import { join } from "node:path";
import { askedFolderOf } from "../../agentReviews/asked";
import { directoryFolder, ledgerId, ledgersNear } from "../../agentReviews/engine/directory";
import type { LedgerEntry } from "../../agentReviews/engine/directory";
import { ledgerPath, type Ledger } from "../../agentReviews/engine/ledger";
import type { Standing } from "../../agentReviews/engine/policy";
import type { Review } from "../../agentReviews/engine/review";
import { ledgerAt } from "../../agentReviews/policies";
import { messageOf } from "../../common/errors";
import { Signal } from "../../common/signal";
import type { Decided } from "../../contract/panel/decided";
import type { ProtocolName } from "../../contract/protocols";
import { FileWatcher } from "../../system/files/fileWatcher";
import { isWithin } from "../../system/files/paths";
import type { Buffers } from "../../targets/file/sourceFile";
import { askedLedgerAt } from "../asking/askedLedger";
import { FindingPlaces } from "./findingPlaces";
import { takeStep, type PersonsStep } from "./ledgerJobs";
import { LedgerThread } from "./ledgerThread";

/**
 * Each watched file is checked every second, so their number is limited. `recheck` covers the rest.
 */
const MAX_WATCHED = 500;

/** To see where one of these stands may take Git, or a whole folder, so another thread does that. */
const SLOW: ProtocolName[] = ["change", "viewpoint"];

/** What was last known may be shown for this long, so that a quick check causes no flicker. */
const OUTDATED_MS = 300;

const CHECKING: Standing = {
  state: "checking",
  outcome: "agent",
  reason: "Comparing the files with what was reviewed.",
  next: { say: "Wait for that." },
};

export interface OpenLedger {
  id: string;
  ledger: Ledger<unknown>;
  review: Review;
  standing: Standing;
  /** The files and directories that it is about. */
  subjects: string[];
}

type Unjudged = Omit<OpenLedger, "standing">;

/** The work on one ledger's standing. Any number of changes meanwhile cause one more look. */
interface Check {
  isOutdated: boolean;
  done?: Promise<void>;
}

/** The agent-run reviews of a host's projects, kept current with the disk. A host only reads and decides. */
export class Ledgers {
  readonly changed = new Signal();
  readonly places: FindingPlaces;
  /** The ledgers that cannot be read, each with why. */
  readonly problems = new Map<string, string>();
  private readonly byFolder = new Map<string, OpenLedger>();
  private readonly checks = new Map<string, Check>();
  private readonly thread: LedgerThread;
  private readonly watcher = new FileWatcher(
    (files) =>
      void this.scan(({ review, subjects }) =>
        files.some(
          (file) =>
            file === ledgerPath(review.folder) ||
            file === directoryFolder() ||
            subjects.includes(file),
        ),
      ),
  );
  private folders: string[] = [];

  constructor(assets: string, buffers?: Buffers) {
    this.thread = new LedgerThread(assets);
    this.places = new FindingPlaces(() => this.changed.emit(), buffers);
  }

  /** Those that wait for a person come first. */
  get all(): OpenLedger[] {
    const rank = ({ standing }: OpenLedger): number =>
      ["person", "agent", "passed", "ended"].indexOf(standing.outcome);
    return [...this.byFolder.values()]
      .filter(({ standing }) => !standing.retired)
      .sort((a, b) => rank(a) - rank(b));
  }

  about(files: readonly string[]): OpenLedger[] {
    return this.all.filter(({ subjects }) =>
      files.some((file) => subjects.some((subject) => isWithin(subject, file))),
    );
  }

  find(id: string): OpenLedger {
    const found = this.all.find((each) => each.id === id);
    if (!found) throw new Error("That review is no longer there.");
    return found;
  }

  /** Sets the folders whose reviews are wanted. */
  cover(folders: readonly string[]): void {
    const wanted = [...new Set(folders)].filter(Boolean).sort();
    if (String(wanted) === String(this.folders)) return;
    this.folders = wanted;
    void this.scan(() => false);
  }

  /** For a change that no watcher sees, such as a new file. It can only make a verdict stale, or fresh again. */
  recheck(): void {
    if (this.byFolder.size + this.checks.size > 0)
      void this.scan(
        ({ standing }) =>
          !standing.retired &&
          (standing.outcome === "passed" ||
            standing.stale === true ||
            standing.state === "commit-unfinished"),
      );
  }

  decide(id: string, decided: Decided): Promise<void> {
    return this.change(id, { type: "decide", decided });
  }

  undo(id: string, revision: number): Promise<void> {
    return this.change(id, { type: "undo", revision });
  }

  /** Reads a ledger again now, for a caller that knows it has changed. */
  reload(id: string): Promise<void> {
    return this.scan((each) => each.id === id);
  }

  dispose(): void {
    this.checks.clear();
    this.thread.stopIfIdle();
    this.watcher.dispose();
    this.places.dispose();
  }

  private async change(id: string, step: PersonsStep): Promise<void> {
    try {
      const { ledger } = this.find(id);
      const [protocol, folder] = [ledger.policy.name, ledger.folder];
      if (SLOW.includes(protocol)) await this.thread.run({ protocol, folder, ...step });
      else await takeStep(ledger, step);
    } finally {
      await this.reload(id);
    }
  }

  /** What is quick is done at once. The promise is for the rest. */
  private scan(isOutdated: (open: OpenLedger) => boolean): Promise<void> {
    const near = ledgersNear(this.folders, (folder) => this.watcher.add(folder));
    const entries = new Map(near.map((entry) => [entry.folder, entry]));
    for (const known of [this.byFolder, this.problems, this.checks])
      for (const folder of known.keys()) if (!entries.has(folder)) known.delete(folder);
    const checks = [...entries.values()].flatMap((entry) => {
      const open = this.byFolder.get(entry.folder);
      // What a check under way will find is not known yet, so any change may matter to it.
      const isKnown = open && !this.checks.has(entry.folder);
      return isKnown && !isOutdated(open) ? [] : (this.load(entry) ?? []);
    });
    this.changed.emit();
    return Promise.all(checks).then(() => undefined);
  }

  private load(entry: LedgerEntry): Promise<void> | undefined {
    const { protocol, folder } = entry;
    if (SLOW.includes(protocol) && !askedFolderOf(folder)) {
      const check = this.checks.get(folder) ?? { isOutdated: true };
      check.isOutdated = true;
      this.checks.set(folder, check);
      return (check.done ??= this.checkInThread(entry, check));
    }
    try {
      const read = this.read(entry);
      this.show(folder, read && { ...read, standing: read.ledger.policy.standing(read.review) });
    } catch (error) {
      this.show(folder, undefined, messageOf(error));
    }
    return undefined;
  }

  private async checkInThread(entry: LedgerEntry, check: Check): Promise<void> {
    const { protocol, folder } = entry;
    const isWanted = (): boolean => this.checks.get(folder) === check;
    const publish = (open?: OpenLedger, problem?: string): void => {
      if (!isWanted()) return;
      this.show(folder, open, problem);
      this.changed.emit();
    };
    while (check.isOutdated && isWanted()) {
      check.isOutdated = false;
      let timer: NodeJS.Timeout | undefined;
      try {
        const read = this.read(entry);
        if (!read) {
          publish();
          break;
        }
        const checking = { ...read, standing: CHECKING };
        if (mayMislead(this.byFolder.get(folder), read))
          timer = setTimeout(() => publish(checking), OUTDATED_MS).unref();
        const found = await this.thread.run({ type: "standing", protocol, folder });
        // A standing is shown only with its own revision, since a decision counts for that one.
        if (found?.revision !== read.review.revision) check.isOutdated = true;
        else if (check.isOutdated && isShownPass(found.standing)) publish(checking);
        else publish({ ...read, standing: found.standing });
      } catch (error) {
        publish(undefined, messageOf(error));
      } finally {
        clearTimeout(timer);
      }
    }
    if (isWanted()) this.checks.delete(folder);
  }

  private show(folder: string, open?: OpenLedger, problem?: string): void {
    if (open) this.byFolder.set(folder, open);
    else this.byFolder.delete(folder);
    if (problem === undefined) this.problems.delete(folder);
    else this.problems.set(folder, problem);
  }

  private read({ protocol, folder, project }: LedgerEntry): Unjudged | undefined {
    const ledger = (askedFolderOf(folder) ? askedLedgerAt : ledgerAt)(protocol, folder);
    this.watcher.add(ledgerPath(folder));
    if (!ledger.exists) return undefined;
    const review = ledger.read();
    if (review.project !== project) throw new Error(`${folder} is a review of another project.`);
    const subjects = ledger.policy.subjects(review).map((path) => join(project, path));
    for (const file of subjects.slice(0, MAX_WATCHED)) this.watcher.add(file);
    return { id: ledgerId(folder), ledger, review, subjects };
  }
}

function isShownPass({ outcome, retired }: Standing): boolean {
  return outcome === "passed" && !retired;
}

/** Whether what is shown says too much while the check is under way. */
function mayMislead(shown: OpenLedger | undefined, { review }: Unjudged): boolean {
  if (!shown || shown.standing.retired) return false;
  return isShownPass(shown.standing) || shown.review.revision !== review.revision;
}
