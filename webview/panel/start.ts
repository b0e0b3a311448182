/** The panel's first script. It requests the reviewed page, which then loads beside the panel's bundle. */
import type { FirstPage } from "../../src/contract/panel/panelMessages";
import { SavedState } from "./connection/savedState";
import { openTransport } from "./connection/transport";
import { Stage } from "./page/stage";

const { dataset } = document.body;
const offered = JSON.parse(dataset.firstPage ?? "null") as FirstPage | null;
const transport = openTransport(dataset.review ?? "");
document.documentElement.classList.toggle("in-browser", !transport.inEditor);
const saved = new SavedState(transport, dataset.review ?? "");
const stage = new Stage();
const { trail, place } = saved.state;
const visit = trail?.visits[trail.at];
// Only the host knows the address of any other page that was on screen before a reload.
const firstPage = !visit || visit.file === offered?.target ? offered : null;

function loadFirstPage(): void {
  if (firstPage && !stage.address) stage.load(firstPage.url, visit?.place ?? place);
}

// Any other page may measure its frame, so its scripts must not run before the panel is drawn.
if (firstPage?.sealedFile) loadFirstPage();
const takeOver = holdFrameEvents();
window.headStart = { transport, saved, stage, firstPage, loadFirstPage, takeOver };

/** The page may say hello, or even finish loading, before the panel listens. */
function holdFrameEvents(): () => void {
  const held: [EventTarget, Event][] = [];
  const holding = new AbortController();
  const hold = (target: EventTarget, type: string): void =>
    target.addEventListener(type, (event) => held.push([target, event]), holding);
  hold(window, "message");
  hold(stage.frame, "load");
  return () => {
    holding.abort();
    for (const [target, event] of held) target.dispatchEvent(event);
  };
}
