import { Fragment, type VNode } from "preact";
import type { CommentView, EditView, ReviewView } from "../../../src/contract/panel/panelMessages";
import { hasContent } from "../../../src/feedback/draftList";
import { pinsOf } from "../../../src/feedback/editList";
import { CommentCard } from "../comments/CommentCard";
import type { Commenting } from "../comments/commenting";
import type { MissingComments } from "../comments/missingComments";
import type { Screenshots } from "../comments/screenshots";
import { EditCard } from "../edits/EditCard";
import type { Editing } from "../edits/editing";
import type { ItemLinks } from "../ui/SourceLink";

interface FeedbackListProps {
  view: ReviewView;
  commenting: Commenting;
  missingComments: MissingComments;
  screenshots: Screenshots;
  editing: Editing;
  links: ItemLinks;
}

type Item = CommentView | EditView;

/** The user's comments and edits, by file. Conflicts come first, and the rest in order of line. */
export function FeedbackList(props: FeedbackListProps): VNode {
  const { view, commenting, missingComments, screenshots, editing, links } = props;
  const { conflicts } = editing;
  const missing = missingComments.ids;
  const rank = ({ id, line }: Item): number => (conflicts.has(id) ? 0 : (line ?? Number.MAX_VALUE));
  const items = [...view.comments.filter(hasContent), ...view.edits];
  const files = [...new Set(items.map(({ file }) => file))];
  const showsFileNames = files.some((file) => file !== view.page.file);

  const cardOf = (item: Item): VNode =>
    "feedback" in item ? (
      <CommentCard
        key={item.id}
        comment={item}
        isMissing={missing.has(item.id)}
        commenting={commenting}
        screenshots={screenshots}
        links={links}
      />
    ) : (
      <EditCard
        key={item.id}
        edit={item}
        subject={view.pins[pinsOf(item)[0] ?? ""]?.subject}
        conflict={conflicts.get(item.id)}
        editing={editing}
        links={links}
      />
    );

  return (
    <ul>
      {files.map((file) => (
        <Fragment key={file}>
          {showsFileNames && <li class="page-name">{view.files[file]?.name ?? file}</li>}
          {items
            .filter((item) => item.file === file)
            .sort((a, b) => rank(a) - rank(b))
            .map(cardOf)}
        </Fragment>
      ))}
    </ul>
  );
}
