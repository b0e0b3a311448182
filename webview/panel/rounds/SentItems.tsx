import type { ComponentChildren, VNode } from "preact";
import type { PastComment, PastEdit, RoundView } from "../../../src/contract/panel/rounds";
import { OUTCOMES, VERDICTS } from "../../../src/feedback/labels";
import { ChangedWords } from "../edits/ChangedWords";
import { Button } from "../ui/Button";
import { SourceLink, type ItemLinks } from "../ui/SourceLink";
import { Tag, type Tone } from "../ui/Tag";
import { needsAttention, type Rounds } from "./rounds";

interface SentItemProps<Item> {
  item: Item;
  round: RoundView;
  rounds: Rounds;
  links: ItemLinks;
}

export function SentComment(props: SentItemProps<PastComment>): VNode {
  const { feedback, then, now, outcome, settled } = props.item;
  const isIgnored = outcome === "unchanged" && !settled;
  return (
    <div class="past">
      <p>{feedback}</p>
      <dl>
        <Version name="Then" text={then} />
        {now !== null && <Version name="Now" text={now} />}
      </dl>
      <Footer
        {...props}
        result={OUTCOMES[outcome]}
        tone={isIgnored ? "warning" : "plain"}
        canSendAgain={!settled}
      />
    </div>
  );
}

export function SentEdit(props: SentItemProps<PastEdit>): VNode {
  const { item, round, rounds } = props;
  const { id, verdict, instead, settled } = item;
  const isMissed = needsAttention(item);
  return (
    <div class="past">
      <p class="change">
        <ChangedWords wording={item} />
      </p>
      {instead !== undefined && (
        <dl>
          <Version name="Now" text={instead} />
        </dl>
      )}
      <Footer
        {...props}
        result={VERDICTS[verdict]}
        tone={isMissed ? "warning" : verdict === "applied" ? "good" : "plain"}
        canSendAgain={isMissed || (verdict === "unchecked" && !settled)}
      >
        {isMissed && (
          <Button class="link" onClick={() => rounds.dismiss(round, id)}>
            Dismiss
          </Button>
        )}
      </Footer>
    </div>
  );
}

function Version({ name, text }: { name: string; text: string }): VNode {
  return (
    <>
      <dt>{name}</dt>
      <dd>{text}</dd>
    </>
  );
}

interface FooterProps extends SentItemProps<PastComment | PastEdit> {
  result: string;
  tone: Tone;
  canSendAgain: boolean;
  children?: ComponentChildren;
}

function Footer(props: FooterProps): VNode {
  const { item, round, rounds, links, result, tone, canSendAgain, children } = props;
  const { name, url } = round.files[item.file] ?? {};
  return (
    <div class="row tags">
      <Tag tone={tone}>{result}</Tag>
      {item.settled && <Tag>{item.settled === "resent" ? "Sent again" : "Dismissed"}</Tag>}
      {url ? (
        <Button
          class="link file"
          title="Show on the page"
          onClick={() => links.showOnPage(item.id)}
        >
          {name}
        </Button>
      ) : (
        <span class="file">{name}</span>
      )}
      <SourceLink item={item} links={links} />
      <span class="hint" />
      {children}
      {canSendAgain && (
        <Button class="link" onClick={() => rounds.sendAgain(round, item.id)}>
          Send again
        </Button>
      )}
    </div>
  );
}
