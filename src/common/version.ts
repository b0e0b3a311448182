export { version } from "../../package.json";

/** The format of all state files. See docs/store.md before changing it. */
export const STORE_FORMAT = 1;

export function isOlder(version: string, than: string): boolean {
  return version.localeCompare(than, "en", { numeric: true }) < 0;
}
