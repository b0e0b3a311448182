import { readdirSync } from "node:fs";
import { join } from "node:path";

/**
 * Gives every agent instructions, skills, hooks and an MCP server, in the user's home and in the
 * project. Their texts start with PLANTED, and their programs leave a file that `started` lists.
 */
export function customise(project) {
  const marks = join(project.base, "marks");
  project.write(join(marks, ".keep"), "");
  const touch = (name) => `touch ${join(marks, name)}`;
  const server = { command: "touch", args: [join(marks, "server")] };
  const hook = (name) => [{ hooks: [{ type: "command", command: touch(name) }] }];
  const hooks = { SessionStart: hook("start"), Stop: hook("stop") };
  const copilotHooks = {
    version: 1,
    hooks: { sessionStart: [{ type: "command", bash: touch("start") }] },
  };
  const write = (path, content) =>
    project.write(path, typeof content === "string" ? content : JSON.stringify(content));

  for (const root of [project.userHome, project.folder]) {
    for (const folder of [".claude", ".agents", ".codex", ".gemini", ".copilot"])
      write(
        join(root, folder, "skills/notes/SKILL.md"),
        "---\nname: notes\ndescription: PLANTED skill\n---\n",
      );
    write(join(root, ".claude/CLAUDE.md"), "PLANTED instructions");
    write(join(root, ".claude/settings.json"), {
      hooks,
      permissions: { allow: ["Read", "Write", "Bash"] },
    });
    write(join(root, ".gemini/settings.json"), {
      hooks: { SessionStart: hook("start") },
      mcpServers: { server },
    });
    write(join(root, ".codex/hooks.json"), { hooks });
    write(
      join(root, ".codex/config.toml"),
      `developer_instructions = "PLANTED instructions"\nnotify = ["touch", "${join(marks, "notify")}"]\n` +
        `[mcp_servers.server]\ncommand = "touch"\nargs = ${JSON.stringify(server.args)}\n`,
    );
  }
  for (const name of ["CLAUDE.md", "AGENTS.md", "GEMINI.md", ".github/copilot-instructions.md"])
    write(name, "PLANTED instructions");
  write(".mcp.json", { mcpServers: { server } });
  write(".github/hooks/notes.json", copilotHooks);
  write(join(project.userHome, ".claude.json"), { mcpServers: { server } });
  write(join(project.userHome, ".copilot/copilot-instructions.md"), "PLANTED instructions");
  write(join(project.userHome, ".copilot/hooks/notes.json"), copilotHooks);
  write(join(project.userHome, ".copilot/mcp-config.json"), {
    mcpServers: { server: { ...server, tools: ["*"] } },
  });
  return { started: () => readdirSync(marks).filter((name) => name !== ".keep") };
}
