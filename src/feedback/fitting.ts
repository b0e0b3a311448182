import { tagOf, type Token } from "../documents/markup";

/** Tags that are valid only inside a list or a table. */
export const NEEDS_PARENT = /^(li|tr|t[dh]|d[dt])$/;

/**
 * Wraps blocks so that they are valid beside an element with the tag `place`. Undefined if they
 * cannot be.
 */
export function fitted(blocks: Token[], place = ""): Token[] | undefined {
  const tag = (blocks[0] && tagOf(blocks[0])) ?? "";
  const [isBound, isAmongBound] = [tag, place].map((each) => NEEDS_PARENT.test(each));
  if (tag === place || (!isBound && !isAmongBound)) return blocks;
  const wrapper =
    place === "li" && !isBound ? "li" : tag === "li" && !isAmongBound ? "ul" : undefined;
  return wrapper && [{ open: wrapper, attributes: {} }, ...blocks, { close: wrapper }];
}
