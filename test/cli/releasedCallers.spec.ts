/** A program that was written against version 0.1.0 must keep working. `offered.json` came from its build. */
import { readdirSync } from "node:fs";
import { basename } from "node:path";
import { parametersOf } from "../../cli/protocols/usageLine";
import { McpClient } from "../support/mcpClient";
import { readJsonFile, RELEASED_STORE } from "../support/storedFixtures";
import { expect, test, TEXT } from "./fixtures";

const offered = readJsonFile(`test/fixtures/${RELEASED_STORE}/offered.json`);

test("each verb takes all that it took, and needs nothing more", async ({ project }) => {
  const protocols = new Set(offered.verbs.map((line) => line.split(" ")[0]));
  const helps = await Promise.all([...protocols].map((name) => project.start(name, "--help").done));
  const lines = helps.flatMap(({ stdout }) => stdout.split("\n"));
  const positionals = (all) =>
    all.filter(({ kind }) => kind === "positional").map(({ name }) => name);
  const choices = ({ value = "" }) => (value.includes("|") ? value.split("|") : []);
  for (const old of offered.verbs) {
    const start = `  doc-review ${old.split(" ", 2).join(" ")} `;
    const line = lines.find((each) => `${each} `.startsWith(start));
    expect(line, old).toBeDefined();
    const [before, now] = [parametersOf(old), parametersOf(line)];
    expect(positionals(now).slice(0, positionals(before).length), old).toEqual(positionals(before));
    for (const parameter of before) {
      const { name, kind, repeats } = parameter;
      const kept = now.find((each) => each.name === name);
      expect(kept, `${old}: ${name}`).toMatchObject({ kind, ...(repeats && { repeats }) });
      expect(choices(kept)).toEqual(expect.arrayContaining(choices(parameter)));
    }
    const required = (all) => all.filter((each) => each.required).map(({ name }) => name);
    expect(required(before), old).toEqual(expect.arrayContaining(required(now)));
  }
});

test("each MCP tool takes all that it took, and needs nothing more", async ({ project }) => {
  const { client } = await new McpClient().connect(project);
  const { tools } = await client.listTools();
  await client.close();
  for (const [name, { types, required }] of Object.entries(offered.tools)) {
    const { inputSchema } = tools.find((tool) => tool.name === name);
    const typeOf = ({ type, anyOf }) => type ?? anyOf.map(typeOf);
    const now = Object.entries(inputSchema.properties).map(([key, each]) => [key, typeOf(each)]);
    expect(Object.fromEntries(now), name).toMatchObject(types);
    expect(required, name).toEqual(expect.arrayContaining(inputSchema.required));
  }
});

test("the editor's commands and settings are still there", () => {
  const { commands, configuration } = readJsonFile("package.json").contributes;
  expect(commands.map(({ command }) => command)).toEqual(expect.arrayContaining(offered.commands));
  expect(configuration.properties).toMatchObject(offered.settings);
});

test("the host answers the requests of the released command", async ({ project, join }) => {
  const target = project.write("a.md", TEXT);
  const person = await join("a.md");
  const batchId = await person.send("Released");
  const { port, token } = project.browserHost();
  const ask = async (verb, body) => {
    const response = await fetch(`http://127.0.0.1:${port}/api/${verb}`, {
      ...{ method: "POST", headers: { Authorization: `Bearer ${token}` } },
      body: JSON.stringify(body),
    });
    expect(response.status, verb).toBe(200);
    return response.json();
  };
  const [cwd, id] = [project.folder, basename(readdirSync(`${project.home}/targets`)[0], ".json")];
  expect(await ask("ping", { id })).toMatchObject({ listening: false });
  expect((await ask("open", { target, cwd, show: false })).url).toContain(`:${port}/`);
  expect(await ask("poll", { id, timeoutMs: 0 })).toMatchObject({
    status: "feedback",
    batch: { batch_id: batchId, overall_note: "Released" },
  });
  await ask("delivered", { id, batchId });
  await ask("ack", { id, batchId: null });
  expect(await ask("missed", { id })).toMatchObject({ edits: [] });
  expect((await ask("status", { target, cwd })).status).toMatchObject({
    ...{ status: "idle", feedback_waiting: false, server_running: true },
    ...{ unsent: { comments: 0, edits: 0 }, host: { kind: "browser" }, edits_not_applied: [] },
  });
  await ask("stop", { replaced: false });
});
