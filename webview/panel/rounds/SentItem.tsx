import type { ComponentChildren, VNode } from "preact";
import type { PastComment, PastEdit } from "../../../src/contract/panel/rounds";
import { stepsOf } from "../../../src/feedback/editSummary";
import { OUTCOMES, standingName, verdictOfEdit } from "../../../src/feedback/labels";
import { isUnresolved, type PastItem } from "../../../src/feedback/summary";
import { isMissed } from "../../../src/feedback/verdicts";
import { Reply } from "../comments/Exchange";
import { Thumbnails } from "../comments/Thumbnails";
import { ChangedWords } from "../edits/ChangedWords";
import { EditContents } from "../edits/EditContents";
import { Button } from "../ui/Button";
import { ListItem } from "../ui/ListItem";
import { Tag } from "../ui/Tag";
import { Place, Settled, type EntryProps } from "./pastParts";

/** A comment or an edit of an earlier round, with what became of it. */
export function SentItem(props: EntryProps<PastItem>): VNode {
  const { item } = props;
  return (
    <ListItem
      class={item.settled ? "past settled" : "past"}
      data-item={item.id}
      data-open={(item.inSummary && isUnresolved(props)) || undefined}
    >
      {"feedback" in item ? (
        <SentComment {...props} item={item} />
      ) : (
        <SentEdit {...props} item={item} />
      )}
    </ListItem>
  );
}

function SentComment(props: EntryProps<PastComment>): VNode {
  const { item, screenshots } = props;
  const { feedback, images, then, now, changes, outcome, isQuestion, reply, standing } = item;
  const isDoneElsewhere = standing === "done" && outcome === "unchanged";
  const isUnbacked = reply?.as === "done" && standing === "not-done" && !isQuestion;
  return (
    <>
      {feedback && <p>{feedback}</p>}
      <Thumbnails images={images} screenshots={screenshots} />
      <dl>
        <Version name={isQuestion ? "On" : "Then"}>{then}</Version>
        {now !== null && changes.length === 0 && <Version name="Now">{now}</Version>}
        {changes.map(({ name, ...wording }) => (
          <Version name={name ? "Also" : "Now"}>
            {name && <span class="file">{name} </span>}
            {wording.before || wording.after ? <ChangedWords wording={wording} /> : "was written"}
          </Version>
        ))}
      </dl>
      <Reply reply={reply} />
      {isUnbacked && <p class="landing">The files show no change for it.</p>}
      <Footer {...props} canSendAgain={standing !== "answered"}>
        <Tag tone={isUnresolved(props) ? "warning" : "plain"}>
          {isQuestion
            ? standingName(item)
            : isDoneElsewhere
              ? "Changed elsewhere"
              : OUTCOMES[outcome]}
        </Tag>
      </Footer>
    </>
  );
}

function SentEdit(props: EntryProps<PastEdit>): VNode {
  const { item } = props;
  const { verdict, instead, reply, standing } = item;
  const tone = verdict === "applied" ? "good" : isUnresolved(props) ? "warning" : "plain";
  return (
    <>
      <p class="change">
        <EditContents wording={item} steps={stepsOf(item)} />
      </p>
      {instead !== undefined && (
        <dl>
          <Version name="Now">{instead}</Version>
        </dl>
      )}
      <Reply reply={reply} />
      <Footer {...props} canSendAgain={standing === "not-done"} dismisses={isMissed(verdict)}>
        <Tag tone={tone}>{verdictOfEdit(item)}</Tag>
      </Footer>
    </>
  );
}

function Version({ name, children }: { name: string; children: ComponentChildren }): VNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>{children}</dd>
    </>
  );
}

interface FooterProps extends EntryProps<PastItem> {
  canSendAgain: boolean;
  /** To resolve a missed edit is to give it up, and its button says so. */
  dismisses?: boolean;
  /** The verdict. */
  children: ComponentChildren;
}

function Footer(props: FooterProps): VNode {
  const { item, rounds, links, canSendAgain, dismisses, children } = props;
  const followUp = (): void => {
    rounds.followUp(item);
    links.showComposerAt(item.id);
  };
  return (
    <div class="row tags">
      {children}
      <Place {...props} />
      <span class="actions">
        <Settled {...props} />
        {!item.settled && canSendAgain && (
          <Button class="link" once onClick={() => rounds.sendAgain(props)}>
            Send again
          </Button>
        )}
        {!item.settled && (
          <Button class="link" once onClick={followUp}>
            Follow up
          </Button>
        )}
        {!item.settled && item.inSummary && (
          <Button class="link" once onClick={() => rounds.settle(props)}>
            {dismisses ? "Dismiss" : "Resolve"}
          </Button>
        )}
      </span>
    </div>
  );
}
