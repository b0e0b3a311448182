import { tagOf, type Token } from "../documents/markup";

/** These can stand only among their own kind. */
export const NEEDS_PARENT = /^(li|tr|t[dh]|d[dt])$/;

/** Some blocks, wrapped so that they can stand where an element with this tag does, if they can. */
export function fitted(blocks: Token[], place = ""): Token[] | undefined {
  const tag = (blocks[0] && tagOf(blocks[0])) ?? "";
  const [isBound, isAmongBound] = [tag, place].map((each) => NEEDS_PARENT.test(each));
  if (tag === place || (!isBound && !isAmongBound)) return blocks;
  const wrapper =
    place === "li" && !isBound ? "li" : tag === "li" && !isAmongBound ? "ul" : undefined;
  return wrapper && [{ open: wrapper, attributes: {} }, ...blocks, { close: wrapper }];
}
