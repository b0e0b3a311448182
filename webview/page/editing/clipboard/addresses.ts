import { ownUrl } from "../../served";

/**
 * Makes the address of another file of the review relative again. The browser copied it with our
 * token in it.
 */
export function relativeAddress(href: string): string {
  if (!href.startsWith(`${location.origin}/`)) return href;
  const [from, to] = [location.pathname, href.slice(location.origin.length)].map((path) =>
    path.split("/"),
  ) as [string[], string[]];
  let shared = 0;
  while (shared < Math.min(from.length, to.length) - 1 && from[shared] === to[shared]) shared++;
  return "../".repeat(from.length - 1 - shared) + to.slice(shared).join("/");
}

/** Undefined for a picture that only the program it came from can read, such as Word's. */
export function pictureAddress(source: string): string | undefined {
  if (source.startsWith(ownUrl("images/"))) return source;
  return /^(?!https?:)[a-z][a-z\d+.-]*:|^$/i.test(source) ? undefined : relativeAddress(source);
}
