import { join } from "node:path";
import type { Fields } from "../agent";
import { copilot } from "../copilot";
import { fieldsOf, listOf, textOf } from "../events";
import { eventsIn, serverGaps, type Launcher } from "./launcher";
import { settingsIn } from "./userSettings";

export const copilotLauncher: Launcher = {
  family: "copilot",
  signIn: "copilot login",

  launch({ model, readsFiles }) {
    const { mcpServers } = settingsIn(join(copilot.home(), "mcp-config.json"));
    return {
      args: [
        ...["--output-format", "json", "--no-auto-update", "--no-ask-user", "--no-remote-export"],
        ...["--no-custom-instructions", "--disable-builtin-mcps", "--disallow-temp-dir"],
        ...Object.keys(fieldsOf(mcpServers)).map((name) => `--disable-mcp-server=${name}`),
        // An empty list would mean all tools.
        `--available-tools=${readsFiles ? "view,grep,glob" : "none"}`,
        // Only a trusted folder's settings can turn the user's hooks off.
        "--trust-folder",
        ...(model ? [`--model=${model}`] : []),
      ],
      env: { COPILOT_ALLOW_ALL: undefined },
      settings: { ".github/copilot/settings.json": { disableAllHooks: true } },
      gaps: [],
    };
  },

  read({ exitCode, stdout }) {
    const events = eventsIn(stdout);
    const last = (wanted: string): Fields =>
      fieldsOf(events.findLast(({ type }) => type === wanted)?.data);
    const { content, model } = last("assistant.message");
    const error = textOf(last("session.error").message);
    const servers = listOf(last("session.mcp_servers_loaded").servers).map(fieldsOf);
    return {
      ...(exitCode === 0 && !error ? { reply: textOf(content) } : { error }),
      model: textOf(model),
      gaps: serverGaps(
        servers.flatMap(({ name, status }) => (status === "disabled" ? [] : textOf(name))),
      ),
    };
  },
};
