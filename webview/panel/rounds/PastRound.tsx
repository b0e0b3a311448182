import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { RoundView } from "../../../src/contract/panel/rounds";
import { Button } from "../ui/Button";
import { ListItem } from "../ui/ListItem";
import { memoByValue } from "../ui/memoByValue";
import type { ItemLinks } from "../ui/SourceLink";
import { Tag } from "../ui/Tag";
import { plural } from "../ui/words";
import { countMissedEdits, type Rounds } from "./rounds";
import { SentComment, SentEdit } from "./SentItems";

interface PastRoundProps {
  round: RoundView;
  isLatest: boolean;
  rounds: Rounds;
  links: ItemLinks;
  onShowChanges: (roundId: string) => void;
}

/** An earlier round in the drawer: what was sent, and what became of each item. */
export const PastRound = memoByValue(Round, ({ round, isLatest }) => [round, isLatest]);

function Round({ round, isLatest, rounds, links, onShowChanges }: PastRoundProps): VNode {
  const missed = countMissedEdits([round]);
  const [openedByUser, setOpenedByUser] = useState<boolean>();
  const isOpen = openedByUser ?? (isLatest || missed > 0);
  const sentAt = new Date(round.sentAt).toLocaleString([], {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const shared = { round, rounds, links };
  return (
    <ListItem class="round">
      <details
        open={isOpen}
        onToggle={({ currentTarget: { open } }) => open !== isOpen && setOpenedByUser(open)}
      >
        <summary>
          <strong>Round {round.round}</strong>
          <span class="hint">{sentAt}</span>
          {missed > 0 && <Tag tone="warning">{plural(missed, "edit")} missed</Tag>}
        </summary>
        {round.note && <p class="past">{round.note}</p>}
        {round.comments.map((comment) => (
          <SentComment key={comment.id} item={comment} {...shared} />
        ))}
        {round.edits.map((edit) => (
          <SentEdit key={edit.id} item={edit} {...shared} />
        ))}
        <p class="past">
          <Button class="link" onClick={() => onShowChanges(round.id)}>
            Show changes since round {round.round}
          </Button>
        </p>
      </details>
    </ListItem>
  );
}
