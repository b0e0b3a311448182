/** Chromium, made to look like macOS or like a browser that lacks something. */
import { expect, expectFile, test } from "./fixtures";

test.use({ hasOwnHost: true });

test("on macOS, Cmd formats text and Ctrl does not", async ({ review, project, page }) => {
  await page.addInitScript(() =>
    Object.defineProperty(navigator, "platform", { value: "MacIntel" }),
  );
  const panel = await review("a.html", '<p style="margin: 60px">Some plain words</p>');
  await panel.select("Some");
  await expect(panel.button("Add comment")).toHaveAttribute("title", /Ctrl\+Option\+M/);
  await page.keyboard.press("Control+Alt+m");
  await panel.write("By the key that macOS leaves alone.");

  await panel.edit();
  await panel.select("plain");
  await page.keyboard.press("Control+b");
  await panel.select("words");
  await page.keyboard.press("Meta+b");
  const saved = '<p style="margin: 60px">Some plain <strong>words</strong></p>';
  await expectFile(project, "a.html", saved);
});

for (const missing of ["caretRangeFromPoint", "caretPositionFromPoint"]) {
  test(`dropped text lands at the pointer without ${missing}`, async ({
    review,
    project,
    page,
  }) => {
    await page.addInitScript((name) => delete Document.prototype[name], missing);
    const panel = await review("a.html", "<p>One three</p>");
    await panel.edit();
    const [x, y] = (await panel.pointsOf("three")).from;
    const devTools = await page.context().newCDPSession(page);
    const data = { items: [{ mimeType: "text/plain", data: "twenty-" }], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await devTools.send("Input.dispatchDragEvent", { type, x, y, data });
    await expectFile(project, "a.html", "<p>One twenty-three</p>");
  });
}

test("no socket is tried while the host is down, since Firefox would delay the next", async ({
  review,
  project,
  page,
}) => {
  const panel = await review("a.md", "Some words.\n");
  await expect(panel.status).toHaveText("Not listening");
  let sockets = 0;
  page.on("websocket", () => sockets++);
  process.kill(project.browserHost().pid, "SIGKILL");
  for (let tries = 0; tries < 2; tries++)
    await page.waitForEvent("requestfailed", (request) => request.method() === "HEAD");
  project.start("poll", "a.md");
  await expect(panel.status).toHaveText("Listening");
  expect(sockets).toBe(1);
});
