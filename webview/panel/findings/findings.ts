import type { Mark } from "../../../src/contract/page/pageMessages";
import type { FindingView } from "../../../src/contract/panel/ledgerViews";
import type { PageView } from "../../../src/contract/panel/panelMessages";
import type { ReviewClient } from "../connection/reviewClient";

/** The problems that agent reviewers have reported. A ledger is the record of one such review. */
export class Findings {
  constructor(
    private readonly client: ReviewClient,
    private readonly scrollTo: (markId: string, file: string) => void,
    readonly canRevealSource: boolean,
  ) {}

  /** The highlights for a revision of the page. There are none until the host has placed them in it. */
  marksIn({ revision, file: shown, sourceStamp }: PageView): Mark[] {
    const { ledgers, findingsRevision } = this.client;
    return (revision === findingsRevision ? ledgers : []).flatMap((ledger) =>
      ledger.findings.flatMap(({ id, placement, range, file, active }) => {
        const lines = sourceStamp !== undefined && active && file === shown ? range : null;
        return placement || lines
          ? { id: markIdOf(ledger.id, id), placement, range: lines ?? undefined }
          : [];
      }),
    );
  }

  /** Shows a finding on its page, or in the source if its file has no page. */
  show(ledger: string, { id, file }: FindingView): void {
    if (file && this.client.view?.files[file]?.url) this.scrollTo(markIdOf(ledger, id), file);
    else this.revealSource(ledger, id);
  }

  revealSource(ledger: string, finding: string): void {
    this.client.ask({ type: "revealFinding", ledger, finding });
  }

  turnIntoComment(ledger: string, finding: string): void {
    this.client.ask({ type: "adoptFinding", ledger, finding });
  }

  /** `undone` opens them again, also if they were made comments. */
  dismiss(ledger: string, findings: string[], undone = false): void {
    const request = { type: "dismissFindings", ledger, findings, undone } as const;
    this.client.ask({ type: "asking", request });
  }

  clear(ledger: string): void {
    this.client.ask({ type: "asking", request: { type: "clearFindings", ledger } });
  }
}

/** The id of a finding's highlight on the page. */
export function markIdOf(ledger: string, finding: string): string {
  return `${ledger}/${finding}`;
}
