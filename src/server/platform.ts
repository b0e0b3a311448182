import type { Session } from "../reviews/session";

/** All that differs between a VS Code window and the browser host. */
export interface Platform {
  readonly kind: "editor" | "browser";
  /** The folder of the built panel and page scripts. */
  readonly assets: string;
  /** The project folders that this host has open. */
  folders(): string[];
  /** Whether a reviewed page may run its own scripts. */
  trusted(): boolean;
  /** The address under which the panel reaches a loopback URL. */
  externalUrl(url: string): Promise<string>;
  /** Puts a review in front of the person, if `show`. Answers with its URL, if it has one. */
  present(session: Session, show: boolean): Promise<string | undefined>;
  /** Absent for a host that only a person may close. */
  stop?(replaced: boolean): void;
}
