/** The proxy against small servers of our own. Nothing here connects to any other address. */
import { once } from "node:events";
import { request } from "node:http";
import { brotliCompressSync, gzipSync } from "node:zlib";
import selfsigned from "selfsigned";
import { freePort } from "../support/devServer";
import { sliceOf } from "../support/project";
import { HTML, serving, showing } from "../support/serving";
import { acknowledge, expect, sendAndPoll, test as base } from "./fixtures";

const redirecting = (to) => (_request, response) => response.writeHead(302, { Location: to }).end();

const test = base.extend({ serve: serving });

test.use({ hasOwnHost: true });

test("forms, redirects and cookies work, and the server sees its own origin and no token", async ({
  serve,
  review,
}) => {
  const seen = [];
  const origin = await serve((incoming, response) => {
    seen.push({ url: incoming.url, ...incoming.headers });
    if (incoming.method === "POST") {
      response
        .writeHead(303, {
          Location: `${origin}/home`,
          "Set-Cookie": "user=ana; Domain=localhost; SameSite=Strict",
        })
        .end();
    } else if (incoming.url === "/home")
      showing(`<p>Signed in: ${incoming.headers.cookie}</p>`)(incoming, response);
    else {
      response
        .setHeader("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'")
        .setHeader("X-Frame-Options", "DENY");
      showing('<p>Welcome</p><form method="post" action="/login"><button>Sign in</button></form>')(
        incoming,
        response,
      );
    }
  });
  const panel = await review(`${origin}/`);
  await panel.comment("Welcome", "Works despite the policy.");
  await panel.page.getByRole("button").click();
  await expect(panel.page.locator("p")).toHaveText("Signed in: user=ana");
  expect(seen.find(({ url }) => url === "/login")).toMatchObject({
    host: new URL(origin).host,
    origin,
    referer: `${origin}/`,
  });
  const entrance = new URL(await panel.frameElement.getAttribute("src"));
  const token = entrance.searchParams.get("doc-review-");
  expect(token).toHaveLength(48);
  expect(JSON.stringify(seen)).not.toContain(token);

  const statusOf = (headers) =>
    once(
      request({ host: "127.0.0.1", port: entrance.port, headers, agent: false }).end(),
      "response",
    ).then(([answer]) => answer.resume().statusCode);
  const cookie = `doc-review-${entrance.port}=${token}`;
  const upgrade = { Connection: "Upgrade", Upgrade: "websocket" };
  expect(await statusOf({ cookie })).toBe(200);
  for (const headers of [
    {},
    upgrade,
    { cookie, Host: "rebound.test" },
    { cookie, Origin: "https://site.test" },
    { cookie, ...upgrade, Origin: "null" },
  ]) {
    expect(await statusOf(headers)).toBe(403);
  }
});

test("a cookie is Secure only if its name demands it, since Safari would drop it", async ({
  serve,
  review,
  context,
}) => {
  const origin = await serve((incoming, response) => {
    response.setHeader("Set-Cookie", [
      "user=ana; SameSite=None; Secure",
      "__Host-id=7; Secure; Path=/",
    ]);
    showing('<script>document.cookie = "theme=dark"</script><p>Set</p>')(incoming, response);
  });
  await expect((await review(origin)).page.getByText("Set")).toBeVisible();
  const cookies = (await context.cookies()).map(({ name, secure }) => [name, secure]);
  expect(Object.fromEntries(cookies)).toMatchObject({
    user: false,
    theme: false,
    "__Host-id": true,
  });
});

for (const [encoding, compress] of [
  ["gzip", gzipSync],
  ["br", brotliCompressSync],
]) {
  test(`HTML that comes as ${encoding} takes comments`, async ({ serve, review }) => {
    const body = compress("\uFEFF<!doctype html><p>Größe words</p>");
    const origin = await serve((_request, response) =>
      response.writeHead(200, { ...HTML, "Content-Encoding": encoding }).end(body),
    );
    const panel = await review(origin);
    await panel.comment("Größe", "Here.");
    expect(await panel.inPage(() => document.compatMode)).toBe("CSS1Compat");
  });
}

test("streamed HTML shows before it ends", async ({ serve, review }) => {
  let finish;
  const origin = await serve((_request, response) => {
    response.writeHead(200, HTML).write("<!doctype html><html><he");
    setTimeout(() => response.write('ad id="own"></head><body><p>First part</p>'), 20);
    finish = () => response.end("<p>Second part</p>");
  });
  const panel = await review(origin);
  await expect(panel.page.getByText("First part")).toBeVisible();
  finish();
  await panel.comment("Second", "Here.");
  expect(await panel.inPage(() => document.head.id)).toBe("own");
});

test("nothing is written into a Next.js page until all of it has hydrated", async ({
  serve,
  review,
}) => {
  const html = `<script>self.__next_f = []</script><!--$--><p>Server words</p><!--/$-->`;
  const panel = await review(`${await serve(showing(`<body>${html}`))}/`);
  const hydrate = (selector) =>
    panel.page.locator(selector).evaluate((element) => (element.__reactFiber$test = {}));
  await panel.button("Edit").click();
  await hydrate("body");
  await panel.window.waitForTimeout(300);
  expect(await panel.inPage(() => document.designMode)).toBe("off");
  await hydrate("p");
  await expect.poll(() => panel.inPage(() => document.designMode), { timeout: 5000 }).toBe("on");
});

test("a dev server's own HTTPS, and a redirect to another port, are followed", async ({
  serve,
  review,
  project,
}) => {
  const { private: key, cert } = selfsigned.generate([], { keySize: 2048, algorithm: "sha256" });
  const secure = await serve(showing("<p>Over TLS</p>"), { tls: { key, cert } });
  const origin = await serve(redirecting(`${secure}/moved`));
  const panel = await review(origin);
  await panel.comment("TLS", "Here.");
  expect((await sendAndPoll(panel, project, origin)).pages).toMatchObject([
    { url: `${secure}/moved`, file: `${secure}/moved` },
  ]);
});

test("a server that is down is named, and the page loads once it is up", async ({
  serve,
  review,
}) => {
  const port = await freePort();
  const panel = await review(`http://localhost:${port}/`);
  await expect(panel.ui.getByRole("alert")).toContainText(
    `Nothing is answering at http://localhost:${port}. Start the dev server`,
  );
  await serve(showing("<p>Back up</p>"), { port });
  await panel.comment("Back up", "Here.");
  await expect(panel.ui.getByRole("alert")).toBeHidden();
});

test("other hosts are refused, as a target and as a redirect", async ({
  serve,
  review,
  project,
  page,
}) => {
  for (const url of [
    "https://site.test/",
    "http://localhost.site.test/",
    "http://localhost@site.test/",
    "ftp://localhost/",
  ]) {
    expect(await project.cli(url, "--no-open")).toMatchObject({
      status: "error",
      code: "not_loopback",
    });
  }
  const hosts = new Set();
  page.on("request", (each) => hosts.add(new URL(each.url()).hostname));
  const panel = await review(await serve(redirecting("https://sign-in.test/")));
  await expect(panel.ui.getByRole("alert")).toContainText(
    "redirects to https://sign-in.test, which is not on this machine",
  );
  expect(hosts).not.toContain("sign-in.test");
});

test("text with no hints is searched for, past ignored files, and never guessed", async ({
  serve,
  review,
  project,
}) => {
  project.write(".gitignore", "built\n");
  project.write("built/page.html", "<p>Only once here</p>");
  project.write("views/page.hbs", "<p>Only <em>once</em>\n  here</p>");
  project.write("views/a.njk", "<p>Said twice</p>");
  project.write("locales/en.yml", "line: 'Said twice'");
  const origin = await serve(
    showing("<p>Only <em>once</em> here</p><p>Said twice</p><p>From a database</p>"),
  );
  const panel = await review(origin);
  for (const text of ["Only once here", "Said twice", "From a database"])
    await panel.comment(text, "Where?");
  project.replace("views/page.hbs", "<p>", "<h1>Top</h1>\n<p>");
  const [unique, twice, nowhere] = (await sendAndPoll(panel, project, origin)).pages[0].comments;
  expect(unique.source).toMatchObject({
    file: project.path("views/page.hbs"),
    line: 2,
    precision: "likely",
  });
  expect(twice.source).toBeNull();
  expect(twice.candidates.map(({ file }) => file).sort()).toEqual([
    project.path("locales/en.yml"),
    project.path("views/a.njk"),
  ]);
  expect(nowhere).toMatchObject({
    source: null,
    anchor_state: "attached",
    anchor: { quote: "From a database" },
  });
});

test("Astro's marks count after its toolbar removes them, and a hint cannot leave the project", async ({
  serve,
  review,
  project,
}) => {
  const code = '---\nconst same = "Twice said";\n---\n<p>Twice said</p>\n';
  const marked = (file, place, text) =>
    `<p data-astro-source-file="${file}" data-astro-source-loc="${place}">${text}</p>`;
  const html =
    marked(project.write("src/index.astro", code), "4:4", "Twice said") +
    marked(project.write("../secret.html", "<p>Private words</p>"), "1:4", "Private words") +
    "<script>for (const p of document.querySelectorAll('p')) p.removeAttribute('data-astro-source-file')</script>";
  const origin = await serve(showing(html));
  const panel = await review(origin);
  for (const text of ["said", "Private"]) await panel.comment(text, "Where?");
  const [inside, outside] = (await sendAndPoll(panel, project, origin)).pages[0].comments;
  expect([inside.source.line, inside.source.precision, sliceOf(code, inside.source)]).toEqual([
    4,
    "exact",
    "said",
  ]);
  expect(outside.source).toBeNull();
});

test("in an app, a stray change is reverted, and an approval covers all of its sources", async ({
  serve,
  review,
  project,
  page,
}) => {
  const source = "<h1>Corner shop</h1>\n<p>Open every single day</p>\n<p>Returns are free</p>\n";
  project.write("views/home.hbs", source);
  project.write("site.css", "p { color: black }");
  const url = `${await serve((incoming, response) => showing(project.read("views/home.hbs"))(incoming, response))}/`;
  const panel = await review(url);
  await panel.comment("Corner shop", "A better name");
  await sendAndPoll(panel, project, url);
  project.write(
    "views/home.hbs",
    source.replace("Corner", "Tea").replace("are free", "cost money"),
  );
  await acknowledge(project, url);
  await expect(panel.entry("A better name")).toContainText("Corner → Tea");
  await panel.decide("Returns", "Revert");
  await panel.select("single");
  await page.keyboard.press("Delete");
  await expect(panel.page.getByText("Open every day")).toBeVisible();
  await panel.approveButton.click();
  expect(await project.cli("poll", url)).toMatchObject({ verdict: "approved" });
  await project.cli("apply", url);
  project.write("views/home.hbs", project.read("views/home.hbs").replace("single ", ""));
  expect(project.read("views/home.hbs")).toContain("Returns are free");
  expect((await acknowledge(project, url)).approval.state).toBe("current");
  project.write("site.css", "p { display: none }");
  await expect(panel.ui.getByRole("alert")).toContainText("stale");
  expect((await project.cli("status", url)).approval.state).toBe("stale");
});
