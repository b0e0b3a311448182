/** Several versions of doc-review may share one store. docs/store.md has the rules. */
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join as joinPath } from "node:path";
import { version } from "../support/otherVersion";
import {
  changeJsonFile,
  fixtureJson,
  futureFieldsIn,
  installStore,
  readJsonFile,
  RELEASED_STORE,
  withFutureFields,
} from "../support/storedFixtures";
import { expect, test as base } from "./fixtures";

const test = base.extend({
  /** The released store, with the record that its browser host left behind. */
  store: async ({ project }, use) => {
    const record = fixtureJson(project, RELEASED_STORE, "host.json");
    // The port in the fixture may belong to anyone now.
    const text = JSON.stringify({ ...record, port: 0 });
    const host = project.write(joinPath(project.home, "hosts", "browser.json"), text);
    await use({ ...installStore(project, RELEASED_STORE), host });
  },

  /** Plays a host of another version. It refuses each request that `replies` does not name. */
  otherHost: async ({ store }, use) => {
    let replies;
    const server = createServer((request, response) => {
      const reply = { ping: { listening: false }, ...replies }[request.url.split("/").at(-1)];
      const refusal = { code: "bad_request", message: "The host is doc-review 9.0.0: update it." };
      response.writeHead(reply ? 200 : 400, { "Doc-Review-Host": "browser" });
      response.end(`${JSON.stringify(reply ?? refusal)}\n`);
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    const { port } = server.address();
    const running = { port, pid: process.pid, version: "9.0.0", assets: process.cwd() };
    changeJsonFile(store.host, (record) => ({ ...record, ...running }));
    await use((given) => (replies = given));
    await once(server.close(), "close");
  },
});

test("a store of version 0.1.0 gets the answers that 0.1.0 gave", async ({ project, store }) => {
  const answers = fixtureJson(project, RELEASED_STORE, "answers.json");
  for (const [line, answer] of Object.entries(answers))
    expect(await project.cli(...line.split(" ")), line).toMatchObject(answer);
  expect(readJsonFile(store.review).format).toBe(1);
});

for (const hasHost of [false, true]) {
  test(`an agent's round keeps unknown fields, ${hasHost ? "with" : "without"} a host`, async ({
    project,
    store,
  }) => {
    const files = [store.review, store.target, store.host];
    for (const file of files) changeJsonFile(file, withFutureFields);
    const fields = () => files.map((file) => futureFieldsIn(readJsonFile(file)));
    const before = fields();
    if (hasHost) await project.cli("plan.md", "--no-open");
    const batch = await project.cli("poll", "plan.md");
    expect(futureFieldsIn(batch)).toEqual([]);
    expect((await project.cli("apply", "plan.md")).applied).toHaveLength(1);
    expect(fields().map((each) => each.sort())).toEqual(before.map((each) => each.sort()));

    // Acknowledging removes the sent edit from the open ones. The batch has its own record of it.
    await project.cli("poll", "plan.md", "--ack", batch.batch_id, "--timeout", "0");
    const handled = `/edits/${batch.pages[0].edits[0].id}`;
    expect(fields()[0].sort()).toEqual(before[0].filter((path) => !path.startsWith(handled)));
  });
}

for (const name of ["review", "target", "host"]) {
  test(`a ${name} file in a newer format is refused with the way out, and left as it is`, async ({
    project,
    store,
  }) => {
    changeJsonFile(store[name], (json) => ({ ...json, format: 2 }));
    const bytes = readFileSync(store[name]);
    const others = name === "host" ? [] : ["status plan.md", "apply plan.md", "poll plan.md --ack"];
    for (const line of ["plan.md --no-open", ...others]) {
      const refusal = await project.cli(...line.split(" "));
      expect(refusal, line).toMatchObject({ code: "newer_store" });
      for (const words of [store[name], `than ${version}`, "Update doc-review"])
        expect(refusal.message).toContain(words);
    }
    expect(readFileSync(store[name])).toEqual(bytes);
  });
}

test("what a host of another version does not know is done in the store", async ({
  project,
  otherHost,
}) => {
  const { batch_id, pages } = fixtureJson(project, RELEASED_STORE, "answers.json")[
    "poll plan.md --timeout 0"
  ];
  otherHost({ poll: { status: "timeout" } });
  expect(await project.cli("poll", "plan.md", "--ack", batch_id)).toMatchObject({
    status: "timeout",
    edits_not_applied: expect.arrayContaining([pages[0].edits[0].id]),
  });
  expect(await project.cli("status", "plan.md")).toMatchObject({
    status: "idle",
    server_running: true,
  });
  expect(await project.cli("plan.md", "--no-open")).toMatchObject({
    code: "bad_request",
    message: expect.stringContaining("update"),
  });
});

test("a newer host's extra fields are passed on, and an unknown answer says what to update", async ({
  project,
  otherHost,
}) => {
  const batch = { batch_id: "b_1", sent_at: "", pages: [], verdict: "approved" };
  const edits = [{ id: "e_1", verdict: "mangled", file: "plan.md", line: 1, after: "Words" }];
  const [first] = fixtureJson(project, RELEASED_STORE, "review/review.json").batches;
  otherHost({
    ...{ ack: {}, delivered: {}, poll: { status: "feedback", batch } },
    missed: { edits: edits.map((edit) => ({ ...edit, batch_id: first.id })) },
  });
  expect(await project.cli("poll", "plan.md", "--ack")).toMatchObject({
    verdict: "approved",
    warning: expect.stringContaining("e_1 (mangled)"),
  });
  otherHost({ poll: { status: "paused" } });
  expect(await project.cli("poll", "plan.md")).toMatchObject({
    code: "newer_host",
    message: expect.stringContaining("Update this command"),
  });
});
