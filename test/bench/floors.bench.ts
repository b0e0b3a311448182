/** What the platform takes for the same steps with none of our code, which no tuning can beat. */
import { once } from "node:events";
import { closeSync, fsyncSync, openSync, renameSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createPlainServer } from "node:net";
import { SMALL, OPENING, test } from "./documents";
import { timeLoad, timeOpen } from "./inBrowser";
import { medians, NODE, reportRatio } from "./measure";

async function portOf(server) {
  await once(server.unref().listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

async function serve(html) {
  const server = createServer((_request, response) =>
    response.writeHead(200, { "Content-Type": "text/html" }).end(`<!doctype html>${html}`),
  );
  return `http://127.0.0.1:${await portOf(server)}/`;
}

/** The arguments of a Node that asks a port one thing, prints the answer and ends. */
async function leastCommand(project) {
  const port = await portOf(
    createPlainServer((socket) => socket.on("error", () => {}).once("data", () => socket.end("!"))),
  );
  const script = `require("net").connect(${port}, "127.0.0.1").on("data", (answer) => {
    require("fs").writeSync(1, answer);
    process.exit();
  }).write("?");`;
  project.command = [process.execPath];
  return [project.write("ask.cjs", script)];
}

test("the floor of opening", async ({ bare, project, plainPage }) => {
  const url = plainPage(SMALL);
  const command = await leastCommand(project);
  const page = await serve(`<script>
    document.onselectionchange = () => parent.postMessage(String(getSelection()), "*");
  </script><dr-block><p>${OPENING}</p></dr-block>`);
  const panel = await serve(`<link rel="icon" href="data:,">
    <div class="selection-offer" hidden><button>Add comment</button></div>
    <div class="composer"><blockquote></blockquote></div>
    <script>onmessage = ({ data }) => {
      document.querySelector("blockquote").textContent = data;
      document.querySelector("div").hidden = false;
    };</script><iframe src="${page}"></iframe>`);
  const { plain, floor } = await medians(15, {
    plain: () => timeLoad(bare, url),
    floor: () => timeOpen(bare, () => project.start(...command).done.then(() => panel)),
  });
  reportRatio("Floor of opening 205 KB: a bare CLI, panel and page", floor, plain, undefined, "P");
});

test("the floors of status and Send", async ({ project }) => {
  const command = await leastCommand(project);
  const timed = (work) => async () => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  const { node, asking, syncing } = await medians(41, {
    // The port is in this process, which therefore must not block while Node runs.
    node: timed(() => project.start("-e", "0").done),
    asking: timed(() => project.start(...command).done),
    syncing: timed(() => {
      writeFileSync(project.path("staged"), SMALL.slice(0, 20_000), { flush: true });
      renameSync(project.path("staged"), project.path("stored"));
      if (process.platform === "win32") return;
      const folder = openSync(project.folder, "r");
      fsyncSync(folder);
      closeSync(folder);
    }),
  });
  reportRatio("Floor of `status`: Node asks a port", asking, node, undefined, NODE);
  reportRatio("Floor of Send: one file is replaced and synced", syncing, node, undefined, NODE);
});
