/** A bundle of its own, which a command loads only when no host answers. */
import { Mailbox } from "../../src/reviews/agent/mailbox";
import { ReviewStore } from "../../src/system/store/reviewStore";

export function openMailbox(folder: string): Mailbox {
  return new Mailbox(new ReviewStore(folder));
}
