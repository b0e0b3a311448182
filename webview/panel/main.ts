import "./styles/browserTheme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/drawer.css";
import "./styles/asking.css";
import "./styles/files.css";
import "./styles/reading.css";
import { startPanel } from "./shell/startPanel";

// The browser records a stack trace when an iframe starts to load or a socket opens. Doing that from
// the top level would make it parse this whole bundle again.
queueMicrotask(() => startPanel(window.headStart));
