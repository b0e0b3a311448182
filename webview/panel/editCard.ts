import type { Wording } from "../../src/contract/edits";
import { LANDINGS } from "../../src/feedback/labels";
import { textOf } from "../../src/documents/markup";
import type { Conflict } from "../../src/contract/page/pageMessages";
import type { EditView } from "../../src/contract/panel/panelMessages";
import type { Subject } from "../../src/contract/places";
import { wordChanges, type WordChange } from "../../src/documents/matching/wordChanges";
import { wordingOf } from "../../src/feedback/wording";
import { cardHeader, tag, type ItemActions } from "./card";
import { button, element, iconButton } from "./dom";

export interface EditActions extends ItemActions {
  discardEdit(id: string): void;
  keepMine(edit: EditView): void;
  saveAgain(id: string): void;
}

const KIND_NAMES = { edited: "Edited", deleted: "Deleted", inserted: "Inserted", moved: "Moved" };

const ADRIFT = "Its place is gone, so the page cannot show it. The agent gets your wording.";

export function editCard(
  edit: EditView,
  subject: Subject | undefined,
  conflict: Conflict | undefined,
  actions: EditActions,
): HTMLElement {
  const { id, sentIn, landing, cause, to } = edit;
  const wording = wordingOf(edit);
  const undo = sentIn === null && iconButton("discard", "Undo edit", () => actions.discardEdit(id));
  const header = cardHeader(edit, subject, actions, undo);
  if (conflict)
    return element(
      "li",
      { class: "card edit conflict" },
      header,
      ...choice(edit, conflict, actions),
    );

  const change = button("change", () => actions.showOnPage(id), ...changedWords(wording));
  change.title = "Show on the page";
  const where =
    (edit.adrift && ADRIFT) ||
    (wording.kind === "moved" && (to?.follows ? `Now after “${to.follows}”.` : "Now first."));
  return element(
    "li",
    { class: "card edit" },
    header,
    change,
    where && element("p", { class: "landing" }, where),
    element(
      "div",
      { class: "tags" },
      tag(KIND_NAMES[wording.kind]),
      wording.kind === "edited" && wording.html && tag("Formatting", wording.html.after),
      sentIn !== null && tag("Sent"),
    ),
    (sentIn === null || edit.inFile) &&
      element("p", { class: `landing ${landing}` }, LANDINGS[landing], cause && ` ${cause}`),
    sentIn === null &&
      (landing === "missing" || landing === "unwritable") &&
      element(
        "div",
        { class: "row" },
        button("secondary", () => actions.saveAgain(id), "Save again"),
      ),
  );
}

export function changedWords({ before, after, html }: Omit<Wording, "lead">): (Node | string)[] {
  // A picture has no words, so its markup is all there is to show.
  const changes =
    before || after
      ? wordChanges(before, after)
      : wordChanges(html?.before ?? "", html?.after ?? "");
  return changes.map(({ kind, text }) =>
    kind === "same" ? text : element(kind === "added" ? "ins" : "del", {}, text),
  );
}

function choice(edit: EditView, { theirs }: Conflict, actions: EditActions): HTMLElement[] {
  const changes = wordChanges(theirs, textOf(edit.after));
  const version = (name: string, own: WordChange["kind"], none: string): HTMLElement[] => {
    const parts = changes.filter(({ kind }) => kind === "same" || kind === own);
    const marked = parts.map(({ kind, text }) =>
      kind === own ? element("strong", {}, text) : text,
    );
    return [element("dt", {}, name), element("dd", {}, ...(marked.length > 0 ? marked : [none]))];
  };
  return [
    element(
      "p",
      {},
      "Conflict: the file changed where you edited. This is not sent until you choose.",
    ),
    element(
      "dl",
      {},
      ...version("Yours", "added", "(deleted)"),
      ...version("Theirs", "removed", "(removed)"),
    ),
    element(
      "div",
      { class: "row" },
      button("primary", () => actions.keepMine(edit), "Keep mine"),
      button("secondary", () => actions.discardEdit(edit.id), "Use theirs"),
    ),
  ];
}
