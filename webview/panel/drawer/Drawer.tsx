import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { hasContent } from "../../../src/feedback/draftList";
import { ASKING_ITEM, type Asking } from "../asking/asking";
import { AskReviewers } from "../asking/AskReviewers";
import { AgentReview } from "../findings/AgentReview";
import { DecisionCard, LastDecision } from "../findings/DecisionCard";
import { keyOf, type Decisions } from "../findings/decisions";
import type { Findings } from "../findings/findings";
import type { FeedbackSources, Finishing } from "../finishing/finishing";
import type { Changes } from "../rounds/changes";
import { PastRound } from "../rounds/PastRound";
import type { Rounds } from "../rounds/rounds";
import { RoundSummary } from "../rounds/RoundSummary";
import type { Focus } from "../ui/focus";
import type { ItemLinks } from "../ui/SourceLink";
import type { DrawerState } from "./drawerState";
import { FeedbackList } from "./FeedbackList";
import { SendForm } from "./SendForm";

interface DrawerProps extends FeedbackSources {
  finishing: Finishing;
  drawer: DrawerState;
  decisions: Decisions;
  findings: Findings;
  asking: Asking;
  rounds: Rounds;
  changes: Changes;
  links: ItemLinks;
  focus: Focus;
}

/** The side panel that lists all feedback. The list scrolls, while the note and Send stay in view. */
export function Drawer(props: DrawerProps): VNode {
  const { isOpen } = props.drawer;
  // Preact skips an element that it has already rendered. So a closed drawer costs nothing to
  // update, and it opens again as the user left it.
  const contents = useRef<VNode>(null);
  if (isOpen)
    contents.current = (
      <>
        <Lists {...props} />
        <SendForm {...props} />
      </>
    );
  return (
    <aside id="drawer" class="drawer" aria-label="Feedback" hidden={!isOpen}>
      {contents.current}
    </aside>
  );
}

function Lists(props: DrawerProps): VNode {
  const { client, drawer, decisions, findings, rounds, changes, links, focus } = props;
  const { view, ledgers } = client;
  const hasFeedback = view && (view.comments.some(hasContent) || view.edits.length > 0);
  const isEmpty = !hasFeedback && rounds.all.length + ledgers.length === 0;
  const showChanges = (roundId: string): void => {
    changes.show(roundId);
    drawer.closeIfCoveringPage();
  };
  const past = { rounds, links, screenshots: props.screenshots };
  return (
    <div class="list" ref={focus.lists}>
      <ul aria-label="Decisions">
        {ledgers.flatMap((ledger) =>
          ledger.decisions
            .filter(({ waiting }) => waiting)
            .map((decision) => (
              <DecisionCard
                key={keyOf(ledger, decision)}
                ledger={ledger}
                decision={decision}
                decisions={decisions}
              />
            )),
        )}
        {ledgers.map(
          (ledger) =>
            ledger.undoable && (
              <LastDecision key={ledger.id} ledger={ledger} decisions={decisions} />
            ),
        )}
      </ul>
      {isEmpty && (
        <p class="empty">
          Select text on the page and type to comment on it, or press Delete to propose cutting it.
          Switch to Edit to change it yourself.
        </p>
      )}
      {rounds.all.length > 0 && <RoundSummary all={rounds.all} {...past} />}
      {view && <FeedbackList {...props} view={view} />}
      <ul aria-label="Agent-run reviews">
        {view && <AskReviewers asking={props.asking} view={view} />}
        {ledgers.map((ledger) => (
          <AgentReview
            key={ledger.id}
            ledger={ledger}
            decisions={decisions}
            findings={findings}
            onCleared={() => focus.toItem(ASKING_ITEM)}
          />
        ))}
      </ul>
      <ul aria-label="Earlier rounds">
        {rounds.all.map((round, index) => (
          <PastRound
            key={round.id}
            round={round}
            isLatest={index === 0}
            {...past}
            onShowChanges={showChanges}
          />
        ))}
      </ul>
    </div>
  );
}
