import { isAbsolute, join } from "node:path";
import { asText, readBytes } from "../../src/agentReviews/engine/copies";
import { fenced, page, paths, section } from "../../src/agentReviews/engine/markdown";
import type { Review } from "../../src/agentReviews/engine/review";
import { awaitingRound, packetName } from "../../src/agentReviews/engine/rounds";
import { ReviewError } from "../../src/common/errors";
import { canonicalPath, isWithin } from "../../src/system/files/paths";
import { SKILLS } from "./protocol";

/**
 * A reviewer's packet, followed by the files of ours that it names, such as a patch or a checklist.
 * Some agents' file tools cannot read those, since they are in `.git` or outside the project.
 */
export function wholePacket(review: Review, reviewer: string): string {
  const packet = storedPacket(review, reviewer);
  const isOurs = (path: string): boolean =>
    [review.folder, SKILLS].some(
      (folder) => isWithin(folder, path) && isWithin(canonicalPath(folder), canonicalPath(path)),
    );
  const enclosed = packet
    .split("\n")
    .filter((line) => isAbsolute(line) && isOurs(line))
    .map((path) => {
      const bytes = readBytes(path);
      return bytes && section("A file that is named above", paths([path]), fenced(asText(bytes)));
    });
  return page(packet.trimEnd(), ...enclosed);
}

export function storedPacket(review: Review, reviewer: string): string {
  const { number } = awaitingRound(review, reviewer);
  const file = join(review.folder, packetName(number, reviewer));
  const packet = readBytes(file)?.toString();
  if (packet === undefined) throw new ReviewError("damaged_store", `${file} is missing.`);
  return packet;
}
