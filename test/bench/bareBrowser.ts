/**
 * A Chromium that nothing watches. Playwright's hooks on each frame and request take a share of two
 * cores that grows with the number of frames and requests, which would skew a page load.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import WebSocket from "ws";

const FLAGS = [
  ...["--headless", "--no-first-run", "--remote-debugging-port=0", "--disable-extensions"],
  ...["--disable-background-networking", "--disable-component-update", "--disable-sync"],
  ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
];

export async function launchBare({ width, height }) {
  const profile = mkdtempSync(join(tmpdir(), "doc-review-bench-"));
  const flags = [...FLAGS, `--user-data-dir=${profile}`, "about:blank"];
  const browser = spawn(process.env.DOC_REVIEW_TEST_CHROMIUM, flags);
  const address = await new Promise((found) =>
    browser.stderr.on("data", (text) => /ws:\S+/.test(text) && found(/ws:\S+/.exec(text)[0])),
  );
  const socket = new WebSocket(address);
  await once(socket, "open");
  const waiting = [];
  socket.on("message", (data) => {
    const { id, result, error } = JSON.parse(data);
    if (id)
      waiting[id - 1][error ? "reject" : "resolve"](error ? new Error(error.message) : result);
  });
  const call = (method, params, sessionId?) =>
    new Promise((resolve, reject) => {
      const id = waiting.push({ resolve, reject });
      socket.send(JSON.stringify({ id, method, params, sessionId }));
    });

  return {
    /** Gives `work` a new tab, in which `source` runs at the start of each document. */
    async inNewTab(source, work) {
      const { targetId } = await call("Target.createTarget", { url: "about:blank" });
      const { sessionId } = await call("Target.attachToTarget", { targetId, flatten: true });
      const inTab = (method, params = {}) => call(method, params, sessionId);
      const metrics = { width, height, deviceScaleFactor: 1, mobile: false };
      await inTab("Emulation.setDeviceMetricsOverride", metrics);
      await inTab("Page.enable");
      await inTab("Page.addScriptToEvaluateOnNewDocument", { source });
      // A new tab starts a process, which is neither side's doing.
      await sleep(1200);
      const result = await work({
        goto: (url) => inTab("Page.navigate", { url }),
        async evaluate(script) {
          const options = { awaitPromise: true, returnByValue: true, userGesture: true };
          const answer = await inTab("Runtime.evaluate", {
            expression: `(${script})()`,
            ...options,
          });
          if (answer.exceptionDetails) throw new Error(answer.result.description);
          return answer.result.value;
        },
      });
      await call("Target.closeTarget", { targetId });
      return result;
    },

    async close() {
      await Promise.all([call("Browser.close"), once(browser, "exit")]);
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
