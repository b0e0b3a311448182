import type { VNode } from "preact";
import type { Conflict } from "../../../src/contract/page/pageMessages";
import type { EditView } from "../../../src/contract/panel/panelMessages";
import type { Subject } from "../../../src/contract/places";
import { landingText } from "../../../src/feedback/labels";
import { wordingOf } from "../../../src/feedback/wording";
import { Reply } from "../comments/Exchange";
import { Button, IconButton } from "../ui/Button";
import { CardHeader } from "../ui/CardHeader";
import { ListItem } from "../ui/ListItem";
import { memoByValue } from "../ui/memoByValue";
import type { ItemLinks } from "../ui/SourceLink";
import { Tag } from "../ui/Tag";
import { ConflictChoice } from "./ConflictChoice";
import { EditContents } from "./EditContents";
import type { Editing } from "./editing";

const KIND_NAMES = { edited: "Edited", deleted: "Deleted", inserted: "Inserted", moved: "Moved" };

const PLACE_IS_GONE = "Its place is gone, so the page cannot show it. The agent gets your wording.";

interface EditCardProps {
  edit: EditView;
  subject: Subject | undefined;
  conflict: Conflict | undefined;
  editing: Editing;
  links: ItemLinks;
}

export const EditCard = memoByValue(Card, ({ edit, subject, conflict }) => [
  edit,
  subject,
  conflict,
]);

function Card(props: EditCardProps): VNode {
  const { edit, subject, conflict, editing, links } = props;
  const discard = (): void => editing.discard([edit.id]);
  return (
    <ListItem
      class={conflict ? "card edit conflict" : "card edit"}
      data-item={edit.id}
      data-open={conflict !== undefined || edit.landing === "missing" || undefined}
    >
      <CardHeader item={edit} subject={subject} links={links}>
        {edit.sentIn === null && <IconButton icon="discard" label="Undo edit" onClick={discard} />}
      </CardHeader>
      {conflict ? (
        <ConflictChoice
          edit={edit}
          theirs={conflict.theirs}
          onKeepMine={() => editing.keepMine(edit)}
          onUseTheirs={discard}
        />
      ) : (
        <Contents {...props} />
      )}
    </ListItem>
  );
}

function Contents({ edit, editing, links }: EditCardProps): VNode {
  const { id, landing, cause, to } = edit;
  const wording = edit.wording ?? wordingOf(edit);
  const isSent = edit.sentIn !== null;
  const newPlace = to?.follows ? `Now after “${to.follows}”.` : "Now first.";
  const where =
    !edit.isRevert && (edit.adrift ? PLACE_IS_GONE : wording.kind === "moved" && newPlace);
  return (
    <>
      <Button class="change" title="Show on the page" onClick={() => links.showOnPage(id)}>
        <EditContents wording={wording} steps={wording.structure ?? []} />
      </Button>
      {where && <p class="landing">{where}</p>}
      <Reply reply={edit.reply} />
      <div class="tags">
        <Tag>{edit.isRevert ? "Reverted" : KIND_NAMES[wording.kind]}</Tag>
        {isSent && <Tag>Sent</Tag>}
      </div>
      {(!isSent || edit.inFile) && (
        <p class={`landing ${landing}`}>
          {landingText(landing, edit.file)}
          {cause && ` ${cause}`}
        </p>
      )}
      {!isSent && (landing === "missing" || landing === "unwritable" || landing === "proposed") && (
        <div class="row">
          <Button class="secondary" onClick={() => editing.saveAgain(id)}>
            {landing === "proposed" ? "Save in the file" : "Save again"}
          </Button>
        </div>
      )}
    </>
  );
}
