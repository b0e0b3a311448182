import { Mailbox } from "../src/review/mailbox";
import { ReviewStore } from "../src/store/reviewStore";

export function openMailbox(folder: string): Mailbox {
  return new Mailbox(new ReviewStore(folder));
}
