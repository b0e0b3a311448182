/**
 * Each packet ends in a token, which its reviewer repeats. That binds a reply to one review, round
 * and reviewer, and so catches one that is handed in twice or to the wrong review.
 */
import { randomUUID } from "node:crypto";
import type { Details } from "../../contract/stored/ledger";
import { sha256 } from "./copies";
import { page, section } from "./markdown";
import type { Round } from "./review";

const TOKEN = /\breply-[0-9a-f]{12}\b/g;

/** What a new round stores, from which its reviewers' tokens follow. */
export function newTokenSeed(): Details {
  return { tokenSeed: randomUUID() };
}

/** Earlier replies that a packet quotes lose their tokens, which a reviewer might otherwise copy. */
export function withToken(packet: string, details: Details, reviewer: string): string {
  const request =
    'Put this token in your reply: as the field "token" if that is JSON, and otherwise on its last line.';
  return page(
    packet.replace(TOKEN, "(an earlier token)").trimEnd(),
    section("Token", request, tokenOf(details, reviewer)),
  );
}

export function withoutTokenRequest(packet: string): string {
  return packet.replace(/\n## Token\n\n.+\n\nreply-[0-9a-f]{12}\n$/, "");
}

export function hasToken(reply: string): boolean {
  return reply.search(TOKEN) >= 0;
}

export function hasOwnToken({ details }: Round, reviewer: string, reply: string): boolean {
  return reply.includes(tokenOf(details, reviewer));
}

export function withoutTokenLines(reply: string): string {
  return reply.replace(/^.{0,20}\breply-[0-9a-f]{12}\b.{0,5}$/gm, "");
}

function tokenOf({ tokenSeed }: Details, reviewer: string): string {
  return `reply-${sha256(JSON.stringify([tokenSeed, reviewer])).slice(0, 12)}`;
}
