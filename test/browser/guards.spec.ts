import { symlinkSync } from "node:fs";
import { request } from "node:http";
import { expect, test } from "./fixtures";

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

test("every route of the host needs its token, Host and Origin", async ({ review, project }) => {
  const panel = await review("a.md", "Text");
  const { port, token } = project.browserHost();
  const page = new URL(await panel.frameElement.getAttribute("src"));
  const pageToken = page.pathname.split("/")[1];
  for (const [path, headers, allowed, body] of [
    ["/api/ping", {}, 200, "{}"],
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
  expect(await statusOf(port, "/open.txt")).toBe(403);
  expect(await statusOf(port, `${base}/open.txt`, { Host: "rebound.test" })).toBe(403);
  expect(await statusOf(port, `${base}/open.txt`, { Origin: "https://site.test" })).toBe(403);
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
