/** Starts our own `run` command. The reviewers work in that process, so a host stays responsive. */
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { text } from "node:stream/consumers";
import * as z from "zod/mini";
import { ASKED_VARIABLE } from "../../agentReviews/asked";
import { ReviewError } from "../../common/errors";
import { isProject } from "../../system/files/project";
import { startProgram } from "../../system/processes/run";
import { searchPathOutside } from "../../system/processes/searchPath";
import { reviewHome } from "../../system/store/home";

export interface ReviewCommand {
  /** The folder of our built scripts. */
  assets: string;
  project: string;
  /** Where the review is kept. */
  folder: string;
  words: string[];
  signal: AbortSignal;
}

const failed = z.object({ status: z.literal("error"), code: z.string(), message: z.string() });
const preview = z.object({
  reviewers: z.array(z.string()),
  files: z.array(z.string()),
  copy: z.boolean(),
});

export async function previewReview(command: ReviewCommand): Promise<z.infer<typeof preview>> {
  return preview.parse(await runReview({ ...command, words: [...command.words, "--dry-run"] }));
}

/** Answers with what the command printed. A reviewer that did not run is in the ledger, and no error. */
export async function runReview(
  { assets, project, folder, words, signal }: ReviewCommand,
  onProgress?: (line: string) => void,
): Promise<unknown> {
  signal.throwIfAborted();
  const child = startProgram(process.execPath, [join(assets, "cli", "main.js"), ...words], {
    cwd: project,
    env: environmentFor(project, folder),
    stdio: ["ignore", "pipe", "pipe", "ipc"],
  });
  // On Windows a signal would end the command before it could end its reviewers.
  const cancel = (): void => void (child.connected && child.disconnect());
  signal.addEventListener("abort", cancel);
  let lastLine = "";
  if (child.stderr)
    createInterface(child.stderr).on("line", (line) => {
      if (line.trim()) onProgress?.((lastLine = line));
    });
  // After a disconnect from this side, Node never emits `close`.
  const [printed] = await Promise.all([
    child.stdout ? text(child.stdout) : "",
    once(child, "exit"),
  ]).finally(() => signal.removeEventListener("abort", cancel));
  signal.throwIfAborted();
  const reply = replyIn(printed, lastLine);
  const { data: error } = failed.safeParse(reply);
  if (error && error.code !== "not_run") throw new ReviewError(error.code, error.message);
  return reply;
}

function environmentFor(project: string, folder: string): NodeJS.ProcessEnv {
  // Windows spells it Path, and would choose between the two spellings by itself.
  const inherited = Object.entries(process.env).filter(([name]) => name.toUpperCase() !== "PATH");
  return {
    ...Object.fromEntries(inherited),
    // A host may be outside the agent's sandbox, so no program may come from the project.
    PATH: searchPathOutside([project].filter(isProject)),
    NoDefaultCurrentDirectoryInExePath: "1",
    ELECTRON_RUN_AS_NODE: "1",
    DOC_REVIEW_HOME: reviewHome(),
    [ASKED_VARIABLE]: folder,
  };
}

function replyIn(printed: string, lastLine: string): unknown {
  try {
    return JSON.parse(printed);
  } catch {
    const said = lastLine && ` Its last words: ${lastLine}`;
    throw new ReviewError("unexpected", `The review stopped before it was done.${said}`);
  }
}
