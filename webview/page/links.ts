import type { Post } from "./channel";

/** Sends links to other sites to the system browser, and keeps local ones in this frame. */
export function routeLinks(post: Post): void {
  addEventListener("click", (event) => {
    const link = event.composedPath().find((node) => node instanceof HTMLAnchorElement);
    if (!link?.href || event.defaultPrevented || link.hasAttribute("download")) return;
    if (link.isContentEditable) event.preventDefault();
    else if (link.host === location.host) {
      if (!link.target) return;
      event.preventDefault();
      location.assign(link.href);
    } else if (/^(https?|mailto):$/.test(link.protocol)) {
      event.preventDefault();
      if (event.isTrusted) post({ type: "openExternal", url: link.href });
    }
  });
}
