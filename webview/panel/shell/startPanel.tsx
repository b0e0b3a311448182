import { render } from "preact";
import { START_BASELINE } from "../../../src/contract/panel/fileList";
import type { HeadStart } from "../headStart";
import { nameUnseenCharacters } from "../ui/unseenText";
import { App } from "./App";
import { createParts } from "./createParts";
import { listenForShortcuts } from "./shortcuts";

/** How often to redraw, so that the time the agent has been working stays current. */
const CLOCK_MS = 20_000;

/**
 * State lives in plain classes (`.ts`), and components (`.tsx`) draw it. A click or a message calls
 * a method on the state, which calls `update`. That draws at once, so the caller can go on to focus
 * what has just appeared, and a text field is never drawn with an older value than the user typed.
 */
export function startPanel({ transport, saved, stage, firstPage, takeOver }: HeadStart): void {
  const parts = createParts(transport, saved, stage, update);
  const { client, frame, drawer, decisions, rounds, editing, changes, layout, keyCatcher } = parts;
  const root = document.createElement("div");
  root.className = "app";

  function update(): void {
    const { view } = client;
    if (changes.isPermanent && !changes.isOn) return changes.show(START_BASELINE);
    // The drawer stays closed while it could cover what the user is writing or reading.
    const isBusy =
      (editing.unsent.length > 0 && editing.active) ||
      (changes.isOn && !changes.isPermanent) ||
      Boolean(layout.value?.selection);
    const hasSummary = rounds.checkForNew() && !isBusy && !view?.ended;
    const hasDecision = decisions.checkForNew() && !editing.active;
    if ((hasSummary || hasDecision) && !view?.composing) return drawer.setOpen(true);
    if (view) frame.show(view);
    changes.watch(parts.outline.isOpen);
    // Just after a link is followed, the view is still that of the last page.
    parts.outline.syncPage(view?.page.file === frame.file ? changes.onPage : undefined);
    render(<App parts={parts} />, root);
  }

  nameUnseenCharacters();
  if (firstPage) frame.expect(firstPage);
  // The drawer comes before the page, so that Tab leads from its button into it.
  stage.element.before(root);
  update();
  stage.element.append(keyCatcher.element);
  listenForShortcuts(parts);
  setInterval(update, CLOCK_MS);
  const { current } = parts.pageHistory;
  // Naming the first page saves a second view of it, when the page says which it is.
  const file = current?.file ?? firstPage?.sealedFile;
  client.start(file ? { file, asSource: current?.asSource ?? false } : undefined);
  takeOver();
}
