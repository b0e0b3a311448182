/** Downloads the browsers and the editor, which `npm test` does while it lints. */
import { installEngines } from "./engineTools";
import { ensureChromium, ensureEditor } from "./tools";

ensureChromium("chromium-headless-shell");
installEngines();
void ensureEditor();
