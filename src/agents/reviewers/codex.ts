import { join } from "node:path";
import type { Fields } from "../agent";
import { codex } from "../codex";
import { fieldsOf, textOf } from "../events";
import { managedGaps, type Launcher } from "./launcher";
import { instructionGaps, only, settingsIn } from "./userSettings";

const WAY_TO_MODEL =
  /^(model|model_(provider|reasoning_effort|context_window)|\w+_base_url|cli_auth_\w+|forced_\w+|windows)$/;

const FEATURES_OFF = [
  ...["hooks", "memories", "apps", "plugins", "multi_agent", "goals", "shell_snapshot"],
  ...["view_image", "image_generation", "browser_use", "computer_use"],
  "unbounded_connection_retries",
];

export const codexLauncher: Launcher = {
  family: "gpt",
  signIn: "codex login",

  launch({ model, readsFiles }) {
    const own = settingsIn(join(codex.home(), "config.toml"));
    const { providers, env } = providerOf(own);
    const overrides: Fields = {
      ...only(own, WAY_TO_MODEL),
      ...(model && { model }),
      ...{ model_providers: providers, approval_policy: "never", web_search: "disabled" },
      ...{ project_doc_max_bytes: 0, skills: { include_instructions: false } },
      // The user may have turned this off, in the settings that are left out.
      analytics: { enabled: false },
      features: {
        ...Object.fromEntries(FEATURES_OFF.map((name) => [name, false])),
        shell_tool: readsFiles,
      },
    };
    return {
      // Not `--json`, whose events do not name the model.
      args: [
        ...["exec", "--ignore-user-config", "--ignore-rules", "--ephemeral"],
        ...["--skip-git-repo-check", "--sandbox", "read-only", "--color", "never"],
        ...Object.entries(overrides).flatMap(([key, value]) => ["-c", `${key}=${asToml(value)}`]),
        "-",
      ],
      env,
      gaps: [
        ...instructionGaps(
          ["AGENTS.override.md", "AGENTS.md"].map((name) => join(codex.home(), name)),
        ),
        ...(readsFiles ? ["Its shell could read files outside its copy."] : []),
        ...managedGaps({
          ...{ linux: "/etc/codex", darwin: "/etc/codex" },
          win32: String.raw`C:\ProgramData\OpenAI\Codex`,
        }),
      ],
    };
  },

  read({ exitCode, stdout, stderr }) {
    const model = /^model: (.+)/m.exec(stderr)?.[1];
    if (exitCode === 0) return { reply: stdout, model };
    // Before its errors, it prints the prompt, which may speak of errors too.
    return { error: stderr.match(/^error\b.*/gim)?.at(-1), model };
  },
};

/** The user's own provider. Its secrets move to variables, since other users can see arguments. */
function providerOf(own: Fields): { providers: Fields; env: NodeJS.ProcessEnv } {
  const id = textOf(own.model_provider);
  const given = fieldsOf(own.model_providers)[id];
  const env: NodeJS.ProcessEnv = {};
  if (!given) return { providers: {}, env };
  const toVariable = (secret: unknown): string => {
    const name = `DOC_REVIEW_PROVIDER_SECRET_${Object.keys(env).length}`;
    env[name] = textOf(secret);
    return name;
  };
  const { experimental_bearer_token: token, http_headers: headers, ...provider } = fieldsOf(given);
  if (token) provider.env_key = toVariable(token);
  for (const [header, value] of Object.entries(fieldsOf(headers)))
    provider.env_http_headers = {
      ...fieldsOf(provider.env_http_headers),
      [header]: toVariable(value),
    };
  return { providers: { [id]: provider }, env };
}

function asToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(asToml).join(",")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const pairs = Object.entries(fieldsOf(value)).map(
    ([key, each]) => `${JSON.stringify(key)}=${asToml(each)}`,
  );
  return `{${pairs.join(",")}}`;
}
