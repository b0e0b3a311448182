/** Turns a packet, which names its inputs by path, into a prompt that holds them. */
import { basename, dirname, isAbsolute, join } from "node:path";
import {
  asText,
  fromProject,
  readBytes,
  readCopy,
  readInProject,
} from "../../src/agentReviews/engine/copies";
import { STATE_FOLDER } from "../../src/agentReviews/engine/directory";
import { fenced, page, section } from "../../src/agentReviews/engine/markdown";
import type { Review } from "../../src/agentReviews/engine/review";
import { withoutTokenRequest } from "../../src/agentReviews/engine/tokens";
import { canonicalPath, isWithin } from "../../src/system/files/paths";
import { SKILLS } from "../protocols/protocol";
import { storedPacket } from "../protocols/wholePacket";
import type { Inputs } from "./runner";
import { COPY_FOLDER } from "./workspace";

export function promptFor(review: Review, reviewer: string, { inline, copy }: Inputs): string {
  const lines = withoutTokenRequest(storedPacket(review, reviewer)).split("\n");
  const attached = [...new Set(lines.filter((line) => isAttachment(review, line)))];
  return page(
    lines
      .map((line) => withoutRealPath(review, line, attached))
      .join("\n")
      .trimEnd(),
    section(
      "Your inputs",
      inline.length + attached.length > 0 &&
        "The files that are named above follow in full. A number and a bar at the start of a line give its place, and are not part of it.",
      copy
        ? `The folder ${COPY_FOLDER} in your working directory is a read-only copy, without instructions for agents, secrets and very large files. Name a file by its path within that folder.`
        : "You have no other file, and need no tool.",
      ...attached.map((file) => enclosure(nameOf(file), readBytes(file), (text) => text)),
      ...inline.map((path) => enclosure(path, contentOf(review, path), numbered)),
    ),
  );
}

/** As the round froze it, so that the reply is about the content that the round stands for. */
export function contentOf({ round, folder, project }: Review, path: string): Buffer | undefined {
  const hash = round?.files[path];
  return hash ? readCopy(folder, hash) : readInProject(project, path);
}

/** A patch or a checklist. Any other path may come from an earlier reply, and is not followed. */
function isAttachment({ folder, project }: Review, line: string): boolean {
  const folders = line.endsWith(".patch")
    ? [folder]
    : [join(SKILLS, "goldfish", "checklists"), join(project, STATE_FOLDER, "checklists")];
  return (
    isAbsolute(line) &&
    folders.includes(dirname(line)) &&
    canonicalPath(line) === join(canonicalPath(dirname(line)), basename(line))
  );
}

function nameOf(attachment: string): string {
  return attachment.endsWith(".patch")
    ? basename(attachment)
    : `checklists/${basename(attachment)}`;
}

/** A reviewer is not told where the real files are. */
function withoutRealPath({ project }: Review, line: string, attached: string[]): string {
  if (attached.includes(line)) return nameOf(line);
  return isAbsolute(line) && isWithin(project, line) ? fromProject(project, line) : line;
}

function enclosure(
  name: string,
  bytes: Buffer | undefined,
  show: (text: string) => string,
): string {
  const text = bytes && asText(bytes);
  const body =
    text === undefined
      ? "It does not exist."
      : text.includes("\0")
        ? "It is not text, and is left out."
        : fenced(show(text));
  return `### File ${JSON.stringify(name)}\n\n${body}`;
}

/** Models count lines badly, and a finding's place is a line. */
function numbered(text: string): string {
  const lines = text.replace(/\r?\n$/, "").split(/\r?\n/);
  return lines.map((line, index) => `${index + 1}|${line}`).join("\n");
}
