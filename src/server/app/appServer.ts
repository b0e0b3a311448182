import { isLoopback, isUrl } from "../../common/urls";
import type { Session } from "../../reviews/session";
import type { PageHost } from "../pages/pageHost";
import type { Platform } from "../platform";
import { AppProxy } from "./appProxy";

/** The proxies of one review of an app: its own server's, and any that it redirects to. */
export class AppServer implements PageHost {
  private readonly proxies = new Map<string, AppProxy>();
  private readonly entrances = new Map<string, (route: URL) => string>();

  constructor(
    private readonly session: Session,
    private readonly platform: Platform,
  ) {}

  async addresses(): Promise<(page: string) => string> {
    const { target, comments, edits } = this.session.review;
    const pages = [target, ...[...comments, ...edits].map(({ file }) => file)];
    for (const origin of new Set(pages.filter(isUrl).map((page) => new URL(page).origin)))
      await this.entrance(new URL(origin));
    return (page) => this.entrances.get(new URL(page).origin)?.(new URL(page)) ?? "";
  }

  shows(page: string): boolean {
    return isUrl(page) && URL.canParse(page) && isLoopback(new URL(page));
  }

  dispose(): void {
    for (const proxy of this.proxies.values()) proxy.dispose();
  }

  private async entrance(url: URL): Promise<string> {
    const proxy =
      this.proxies.get(url.origin) ??
      new AppProxy(new URL(url.origin), this.platform, {
        report: (problem) => this.session.pages.reportApp(problem),
        entrance: (other) => this.entrance(other),
      });
    this.proxies.set(url.origin, proxy);
    const entrance = await proxy.entrances();
    this.entrances.set(url.origin, entrance);
    return entrance(url);
  }
}
