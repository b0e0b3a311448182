import type { Followed } from "../../contract/page/pageMessages";
import type { ElementAddress } from "../../contract/places";
import { locatePick } from "../../documents/locate";
import type { ReviewContext } from "../context";
import { placeOfGone } from "./destinations";

/** Where an element of one revision of a page is in another, so that the caret can go with it. */
export function followElement(
  context: ReviewContext,
  file: string,
  revisions: { from: string; to: string },
  address: ElementAddress,
): Followed | undefined {
  const { tracker } = context;
  const [then, now] = [revisions.from, revisions.to].map((each) =>
    context.pages.version(file, each),
  );
  const origin = then && locatePick(then, address);
  if (!origin || !now) return undefined;
  const anchor = { prefix: "", quote: "", suffix: "", selector: "" };
  const pin = { file, origin, subject: { kind: "element", section: "", anchor } } as const;
  const found = tracker.find(pin, now, true);
  const { placement, side } = found
    ? { ...found, side: undefined }
    : (placeOfGone(pin, now, tracker) ?? {});
  return placement && "element" in placement ? { address: placement, side } : undefined;
}
