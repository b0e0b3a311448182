import "./styles/browserTheme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/drawer.css";
import "./styles/asking.css";
import "./styles/files.css";
import "./styles/reading.css";

/** Requests the reviewed page first, so that it loads while the rest of the panel starts. */
async function start(): Promise<void> {
  window.headStart.loadFirstPage();
  const { startPanel } = await import("./shell/startPanel");
  startPanel(window.headStart);
}

// The browser records a stack trace when an iframe starts to load. Doing that from the top level would
// make it parse this whole bundle again.
queueMicrotask(() => void start());
