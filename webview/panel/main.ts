import "@vscode/codicons/dist/codicon.css";
import "./styles/browserTheme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/drawer.css";
import { Panel } from "./panel";
import { openTransport } from "./transport";

const id = document.body.dataset.review ?? "";
const transport = openTransport(id);
document.documentElement.classList.toggle("in-browser", !transport.inEditor);
new Panel(transport, id).mount();
