/** The background process that `ensureBrowserHost` starts. It disconnects to say that it is ready. */
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { installedReviewers } from "../../src/agents/reviewers/installed";
import { BrowserHost } from "../../src/server/browserHost";

// Left alone, V8 lets the garbage of a large document grow to several times what is in use.
setFlagsFromString("--heap-growing-percent=30");

void new BrowserHost(join(__dirname, ".."), installedReviewers).start().then(() => {
  if (process.connected) process.disconnect();
});
