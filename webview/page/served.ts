/** What the server said about this page. It is read as the script loads, before the page's own run. */
import type { PageIdentity } from "../../src/contract/pageMessages";
import { routeName } from "../../src/contract/urls";

const script = document.currentScript as HTMLScriptElement;
script.remove();

export const identity = JSON.parse(script.dataset.page ?? "") as PageIdentity;

export const servedAt = new URL(location.href);

/** The URL of one of the product's own files. */
export function ownUrl(path: string): string {
  return new URL(path, script.src).href;
}

/** The name of what is on screen, which in an app changes with the route. */
export function currentFile(): string {
  if (identity.kind !== "app") return identity.file;
  return routeName(new URL(identity.file + location.pathname + location.search + location.hash));
}
