import { join } from "node:path";
import { claude } from "../claude";
import { fieldsOf, listOf, textOf } from "../events";
import { eventsIn, managedGaps, serverGaps, type Launcher } from "./launcher";
import { only, settingsIn } from "./userSettings";

const READING_TOOLS = ["Read", "Grep", "Glob"];
const SETTINGS = ".claude/reviewer.json";
const WAY_TO_MODEL = /^(model|modelOverrides|apiKeyHelper|aws\w+|gcp\w+|forceLogin\w+)$/;

export const claudeLauncher: Launcher = {
  family: "claude",
  signIn: "claude auth login",

  launch({ model, readsFiles }) {
    const own = settingsIn(join(claude.home(), "settings.json"));
    return {
      args: [
        // `--bare` would do much the same, but it also ignores a subscription's sign-in.
        ...["--print", "--safe-mode", "--strict-mcp-config", "--no-session-persistence"],
        // This leaves out the user's settings, whose permissions may open the whole disk.
        ...["--restricted", "--settings", SETTINGS, "--permission-mode", "dontAsk"],
        `--tools=${readsFiles ? READING_TOOLS.join(",") : ""}`,
        ...["--output-format", "stream-json", "--verbose"],
        ...(model ? [`--model=${model}`] : []),
      ],
      env: {
        // With its own ten tries, a rate limit would look like a time-out.
        CLAUDE_CODE_MAX_RETRIES: "2",
        ...(fieldsOf(own.env) as NodeJS.ProcessEnv),
        // Otherwise `@path` in a document would attach that file.
        CLAUDE_CODE_DISABLE_ATTACHMENTS: "1",
      },
      settings: { [SETTINGS]: only(own, WAY_TO_MODEL) },
      gaps: managedGaps({
        linux: "/etc/claude-code",
        darwin: "/Library/Application Support/ClaudeCode",
        win32: String.raw`C:\Program Files\ClaudeCode`,
      }),
    };
  },

  read({ stdout }) {
    const events = eventsIn(stdout);
    const start = events.find(({ subtype }) => subtype === "init") ?? {};
    const end = events.findLast(({ type }) => type === "result") ?? {};
    const answer = events.findLast(({ type }) => type === "assistant") ?? {};
    const tools = listOf(start.tools).map(textOf);
    return {
      ...(end.is_error === false ? { reply: textOf(end.result) } : { error: textOf(end.result) }),
      model: textOf(fieldsOf(answer.message).model) || textOf(start.model),
      gaps: [
        ...serverGaps(listOf(start.mcp_servers).map((server) => textOf(fieldsOf(server).name))),
        ...tools.flatMap((tool) =>
          READING_TOOLS.includes(tool) ? [] : `It had the tool ${tool}.`,
        ),
      ],
    };
  },
};
