import { join } from "node:path";
import { fieldsOf, textOf } from "../events";
import { gemini } from "../gemini";
import { eventsIn, managedGaps, type Launcher } from "./launcher";
import { instructionGaps, settingsIn } from "./userSettings";

export const geminiLauncher: Launcher = {
  family: "gemini",
  signIn: "gemini",

  launch({ model, readsFiles }) {
    const { context } = settingsIn(join(gemini.home(), "settings.json"));
    const { includeDirectories = [] } = fieldsOf(context);
    const settings = {
      hooksConfig: { enabled: false },
      skills: { enabled: false },
      experimental: { enableAgents: false },
      ide: { enabled: false },
      general: { maxAttempts: 3, enableAutoUpdate: false },
      context: { fileName: "GEMINI.md", includeDirectoryTree: false },
      // With no tool at all, it would send its model an empty declaration.
      tools: {
        core: ["list_directory", ...(readsFiles ? ["read_file", "grep_search", "glob"] : [])],
      },
    };
    return {
      args: [
        ...["--output-format", "stream-json", "--approval-mode", "default"],
        ...["--extensions", "none", "--allowed-mcp-server-names", "none"],
        ...(model ? [`--model=${model}`] : []),
      ],
      // `--skip-trust` comes too late for it to read the folder's settings.
      env: { GEMINI_CLI_TRUST_WORKSPACE: "true", GEMINI_SYSTEM_MD: "false" },
      settings: { ".gemini/settings.json": settings },
      gaps: [
        ...instructionGaps([join(gemini.home(), "GEMINI.md")]),
        ...[includeDirectories].flat().map((folder) => `It could read ${textOf(folder)}.`),
        ...managedGaps({
          linux: "/etc/gemini-cli",
          darwin: "/Library/Application Support/GeminiCli",
          win32: String.raw`C:\ProgramData\gemini-cli`,
        }),
      ],
    };
  },

  read({ exitCode, stdout }) {
    const events = eventsIn(stdout);
    const end = events.findLast(({ type }) => type === "result") ?? {};
    const model = Object.keys(fieldsOf(fieldsOf(end.stats).models)).join(", ");
    if (end.status !== "success") {
      // Its message may lack the HTTP status, whose low byte is its exit code.
      const status = [401, 403, 429].find((each) => each % 256 === exitCode) ?? "";
      return { error: `${status} ${textOf(fieldsOf(end.error).message)}`.trim(), model };
    }
    const lastTurn = events.slice(events.findLastIndex(({ type }) => type === "tool_result") + 1);
    const parts = lastTurn.flatMap(({ role, content }) =>
      role === "assistant" ? textOf(content) : [],
    );
    return { reply: parts.join(""), model };
  },
};
