import "./styles/browserTheme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/drawer.css";
import "./styles/asking.css";
import "./styles/files.css";
import "./styles/reading.css";
import type { FirstPage } from "../../src/contract/panel/panelMessages";
import { SavedState } from "./connection/savedState";
import { Stage } from "./page/stage";
import { openTransport } from "./connection/transport";

/** Requests the reviewed page first, so that it loads while the rest of the panel starts. */
async function start(): Promise<void> {
  const { dataset } = document.body;
  const offered = JSON.parse(dataset.firstPage ?? "null") as FirstPage | null;
  const transport = openTransport(dataset.review ?? "");
  const saved = new SavedState(transport, dataset.review ?? "");
  const stage = new Stage();
  const { trail, place } = saved.state;
  const visit = trail?.visits[trail.at];
  // Only the host knows the address of any other page that was on screen before a reload.
  const firstPage = !visit || visit.file === offered?.target ? offered : null;
  if (firstPage) stage.load(firstPage.url, visit?.place ?? place);
  document.documentElement.classList.toggle("in-browser", !transport.inEditor);
  const { startPanel } = await import("./shell/startPanel");
  startPanel(transport, saved, stage, firstPage);
}

// The browser records a stack trace when an iframe starts to load. Doing that from the top level would
// make it parse this whole bundle again.
queueMicrotask(() => void start());
