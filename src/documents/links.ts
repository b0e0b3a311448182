/** A link may lead anywhere, but may not be a script or a document of its own. */
export function isSafeLink(href: string): boolean {
  return !/^(javascript|vbscript|data):/i.test(href.replace(/[\s\p{Cc}]/gu, ""));
}
