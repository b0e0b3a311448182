/** The background process that `startBrowserHost` spawns. Hanging up tells it that we listen. */
import { join } from "node:path";
import { BrowserHost } from "../src/server/browserHost";

void new BrowserHost(join(__dirname, "..")).start().then(() => {
  if (process.connected) process.disconnect();
});
