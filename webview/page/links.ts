import type { Post } from "./channel";
import { identity } from "./served";

/** Sends links to other sites to the system browser, and keeps local ones in this frame. */
export function routeLinks(post: Post): void {
  addEventListener("click", (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (!link?.href || event.defaultPrevented || link.hasAttribute("download")) return;
    const wantsNewTab = event.ctrlKey || event.metaKey;
    // An app may link to its own server by its full address.
    const isLocal = link.host === location.host || link.origin === identity.file;
    if (link.isContentEditable && !wantsNewTab) event.preventDefault();
    else if (isLocal) {
      if (!link.target && !wantsNewTab && link.host === location.host) return;
      event.preventDefault();
      location.assign(location.origin + link.pathname + link.search + link.hash);
    } else if (/^(https?|mailto):$/.test(link.protocol)) {
      event.preventDefault();
      if (event.isTrusted) post({ type: "openExternal", url: link.href });
    }
  });
}
