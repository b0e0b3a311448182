import type { AskingPlatform } from "../reviews/asking/offers";
import type { Session } from "../reviews/session";

/** All that differs between a VS Code window and the browser host. */
export interface Platform extends AskingPlatform {
  readonly kind: "editor" | "browser";
  /** One address of the page's script for all reviews, so that a browser compiles it only once. */
  pageScript?: string;
  /** The project folders that this host has open. */
  folders(): string[];
  /** The address under which the panel reaches a loopback URL. */
  externalUrl(url: string): Promise<string>;
  /** Puts a review in front of the person, if `show`. Answers with its URL, if it has one. */
  present(session: Session, show: boolean): Promise<string | undefined>;
  /** Absent for a host that only a person may close. */
  stop?(replaced: boolean): void;
}
