/** The program of `StandInAgent`. It prints what Claude Code prints. */
import {
  existsSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

export async function answer(folder) {
  const prompt = await text(process.stdin);
  const { rules, records, since } = JSON.parse(readFileSync(join(folder, "script.json"), "utf8"));
  const isFree = (index) => {
    const mark = join(folder, `used-${since}-${index}`);
    return !existsSync(mark) && (writeFileSync(mark, ""), true);
  };
  const rule = rules.find(
    ({ when = "", once }, index) => prompt.includes(when) && (!once || isFree(index)),
  ) ?? { error: "The script has no answer." };
  if (records) record(folder, prompt);
  await sleep(rule.ms);
  while (rule.until && existsSync(folder) && !existsSync(join(folder, `released-${rule.until}`)))
    await sleep(20);
  const { reply, error } = rule;
  const result = error ?? (typeof reply === "string" ? reply : JSON.stringify(reply));
  const events = [
    {
      type: "system",
      subtype: "init",
      tools: [],
      mcp_servers: [],
      model: "stand-in",
      ...rule.start,
    },
    { type: "result", is_error: error !== undefined, result },
  ];
  process.stdout.write(events.map((event) => `${JSON.stringify(event)}\n`).join(""));
  process.exitCode = error === undefined ? 0 : 1;
}

function record(folder, prompt) {
  const { pid } = process;
  const paths = readdirSync(".", { recursive: true }).filter((path) => statSync(path).isFile());
  const files = Object.fromEntries(
    paths.map((path) => [
      path,
      { text: readFileSync(path, "utf8"), mode: statSync(path).mode & 0o777 },
    ]),
  );
  const name = `${process.hrtime.bigint().toString().padStart(20, "0")}-${pid}`;
  const call = { prompt, args: process.argv.slice(2), cwd: process.cwd(), pid, files };
  writeFileSync(join(folder, name), JSON.stringify(call));
  renameSync(join(folder, name), join(folder, "calls", name));
}
