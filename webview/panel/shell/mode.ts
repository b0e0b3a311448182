import type { Parts } from "./parts";

/** Switches between View and Edit. Edit mode and the Changes view are never on together. */
export function setEditMode({ changes, editing, update }: Parts, isEditing: boolean): void {
  if (isEditing) changes.hide();
  editing.setActive(isEditing);
  update();
}
