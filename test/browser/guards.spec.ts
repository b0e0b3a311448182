import { readdirSync, readFileSync, symlinkSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { agentRequests } from "../../src/contract/agent/agentApi";
import { Agent, finding, goldfishRound } from "../support/protocol";
import { expect, sendAndPoll, test } from "./fixtures";

/** Sends a path as it is written, which `fetch` would tidy first. */
function statusOf(port, path, headers = {}, body?) {
  return new Promise((resolve, reject) => {
    request({ host: "127.0.0.1", port, path, headers, method: body ? "POST" : "GET", agent: false })
      .on("response", (response) => resolve(response.resume().statusCode))
      .on("upgrade", (response, socket) => resolve(socket.destroy() && response.statusCode))
      .on("error", reject)
      .end(body);
  });
}

const SOCKET = {
  Connection: "Upgrade",
  Upgrade: "websocket",
  "Sec-WebSocket-Version": "13",
  "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
};

test.use({ hasOwnHost: true });

test("every route of the host needs its token, Host and Origin", async ({ review, project }) => {
  const panel = await review("a.md", "Text");
  const { port, token } = project.browserHost();
  const page = new URL(await panel.frameElement.getAttribute("src"));
  const pageToken = page.pathname.split("/")[1];
  for (const [path, headers, allowed, body] of [
    ...Object.keys(agentRequests).map((verb) => [`/api/${verb}`, {}, 400, "not JSON"]),
    ["/review", {}, 200],
    ["/panel.js", {}, 200],
    ["/socket", SOCKET, 101],
  ]) {
    const attempt = (given, more = {}) =>
      statusOf(port, `${path}?token=${given}`, { ...headers, ...more }, body);
    expect(await attempt(token)).toBe(allowed);
    expect(await attempt("")).toBe(403);
    expect(await attempt(pageToken)).toBe(403);
    expect(await attempt(token, { Host: `rebound.test:${port}` })).toBe(403);
    for (const Origin of ["https://site.test", page.origin, "null"])
      expect(await attempt(token, { Origin })).toBe(403);
  }
});

test("the port of the page's script needs its token, and gives out nothing else", async ({
  review,
  project,
}) => {
  const panel = await review("a.md", "Text");
  const fetched = await panel.inPage(() => performance.getEntriesByType("resource")[0].name);
  const { port, pathname } = new URL(fetched);
  const token = pathname.split("/")[1];
  expect(await statusOf(port, pathname)).toBe(200);
  expect(await statusOf(port, "/page.js")).toBe(403);
  expect(await statusOf(port, pathname, { Host: `rebound.test:${port}` })).toBe(403);
  expect(await statusOf(port, `/${token}/a.md`)).toBe(403);
  expect(await statusOf(project.browserHost().port, `/review?token=${token}`)).toBe(403);
});

test("the page server gives out the project's visible files and no others", async ({
  review,
  project,
}) => {
  for (const name of [
    ".env",
    ".github/logo.png",
    ".github/.secret",
    ".git/config",
    "open.txt",
    "../outside/key",
  ]) {
    project.write(name, "content");
  }
  symlinkSync(project.path("../outside"), project.path("link"), "junction");
  const panel = await review(".github/a.md", "Text");
  const { port, pathname } = new URL(await panel.frameElement.getAttribute("src"));
  const base = `/${pathname.split("/")[1]}`;
  for (const path of ["open.txt", ".github/logo.png"])
    expect(await statusOf(port, `${base}/${path}`)).toBe(200);
  for (const path of [
    ".env",
    ".github/.secret",
    ".git/config",
    "link/key",
    "..%2Foutside/key",
    "_doc-review/..%2Fextension.js",
  ]) {
    expect(await statusOf(port, `${base}/${path}`), path).toBe(403);
  }
  const patch = `_doc-review/patch?file=${encodeURIComponent(project.path(".github/a.md"))}`;
  for (const path of ["open.txt", ".github/a.md", "_doc-review/page.js", patch]) {
    expect(await statusOf(port, `${base}/${path}`), path).toBe(200);
    expect(await statusOf(port, `/${path}`), path).toBe(403);
    for (const foreign of [{ Host: "rebound.test" }, { Origin: "https://site.test" }])
      expect(await statusOf(port, `${base}/${path}`, foreign), path).toBe(403);
  }
});

test("a document in a dot folder shows its images", async ({ review, project }) => {
  for (const name of [".claude/plans/near.png", ".claude/above.png", "docs/far.png"])
    project.write(name, readFileSync("media/icon.png"));
  const markdown = "![](near.png) ![](../above.png) ![](/docs/far.png)";
  const panel = await review(".claude/plans/a.md", markdown);
  const loaded = () => [...document.images].map((image) => image.naturalWidth > 0);
  await expect.poll(() => panel.inPage(loaded)).toEqual([true, true, true]);
});

test("a page cannot read another review, also where the store is in its project", async ({
  review,
  project,
}) => {
  const other = await review("../other.md", "Other text");
  await other.comment("Other", "A secret.");
  const otherPage = await other.frameElement.getAttribute("src");
  project.write("../a.html", "<p>Text</p>");
  const panel = await review("../a.html");
  const fetched = (url) =>
    panel.inPage(
      (_root, from) =>
        fetch(from).then(
          ({ status }) => status,
          () => "blocked",
        ),
      url,
    );
  expect(await fetched("other.md")).toBe(200);
  expect(await fetched("home/hosts/browser.json")).toBe(403);
  const [id] = readdirSync(join(project.home, "reviews"));
  expect(await fetched(`home/reviews/${id}/review.json`)).toBe(403);
  expect(await fetched(otherPage)).toBe("blocked");
});

test("a page cannot send a batch, even just after a click in it", async ({ review, project }) => {
  const panel = await review("a.html", "<p>Text</p>");
  await panel.comment("Text", "Not yet.");
  await panel.setDrawer(true);
  await panel.note.focus();
  await panel.clickText("Text");
  await panel.inPage(async () => {
    const { port1, port2 } = new MessageChannel();
    const greeting = await new Promise((done) => {
      addEventListener("message", ({ data }) => done(data));
      document.body.appendChild(document.createElement("iframe")).src = location.href;
    });
    parent.postMessage(greeting, "*", [port2]);
    const change = { type: "send", batchId: "b_1", offPage: [], held: [] };
    for (const message of [{ type: "send" }, { type: "change", requestId: "r", change }]) {
      parent.postMessage(message, "*");
      port1.postMessage(message);
    }
    const enter = { key: "Enter", code: "Enter", keyCode: 13, ctrlKey: true, metaKey: false };
    for (const altKey of [true, false]) {
      const press = { ...enter, altKey, shiftKey: false, repeat: false };
      port1.postMessage({ type: "key", phase: "keydown", press });
    }
    port1.postMessage({ type: "notice", notice: "imageType" });
  });
  await expect(panel.ui.getByRole("alert")).toContainText("Only PNG");
  // The forged keys did arrive, and went as far as they can.
  await expect(panel.note).toBeFocused();
  await expect(panel.ui.getByText("1 comment to send")).toBeVisible();
  expect(await project.cli("status", "a.html")).toMatchObject({ feedback_waiting: false });
});

test("names, comments and findings stay text in the panel", async ({ review, project }) => {
  const markup = '<img src=x onerror="alert(1)"> [a](https://site.test) **b** &amp;';
  const name = process.platform === "win32" ? "&amp; [a](b).md" : "<b>&amp; [a](b).md";
  const panel = await review(name, `# \`${markup}\`\n\nText\n`);
  await expect(panel.ui.getByRole("heading", { level: 1 })).toHaveText(name);
  await panel.comment(markup, markup);
  await panel.setDrawer(true);
  await panel.note.fill(markup);
  const agent = new Agent(project, "goldfish", ["spec"]);
  await agent.run("start", "--doc", name, "--reviewers", "rubric");
  await goldfishRound(agent, { rubric: [finding("P1", markup, markup)] });
  await expect(panel.ui.locator(".ledger")).toBeVisible();
  const batch = await sendAndPoll(panel, project, name);
  expect(batch.pages[0].comments).toMatchObject([{ feedback: markup, quote: markup }]);
  await project.cli("poll", name, "--ack", "--timeout", "0");

  for (const card of [".past", ".finding"])
    await expect(panel.ui.locator(card).first()).toContainText(markup);
  await expect(panel.ui.locator("img, a, b")).toHaveCount(0);
});

test("a page cannot reach the panel or learn its token", async ({ review, project }) => {
  const panel = await review("a.html", "<p>Text</p>");
  const seen = await panel.inPage(async () => {
    const source = await (await fetch(location.href)).text();
    return [
      location.href,
      document.referrer,
      window.name,
      document.documentElement.outerHTML,
      source,
    ].join();
  });
  expect(seen).not.toContain(project.browserHost().token);
  await expect(panel.inPage(() => parent.document.title)).rejects.toThrow(/SecurityError/);
});
