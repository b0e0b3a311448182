/**
 * The first two messages of a page. They have their own file, so the panel can start without the
 * other schemas.
 */
import * as z from "zod/mini";
import { MAX_OBSTACLES } from "../../common/limits";

/** How the frame came to an address. `entry` names it in the browser's history, if the browser tells. */
export const arrival = z.object({
  how: z.enum(["push", "replace", "reload", "traverse"]),
  entry: z.optional(z.string()),
});
export type Arrival = z.infer<typeof arrival>;

/** Posted to the parent window, with the port, before any of the page's own scripts run. */
export const pageHello = z.object({
  type: z.literal("doc-review:hello"),
  file: z.string(),
  /** Only the source page has one. */
  key: z.optional(z.string()),
  arrival: z.optional(arrival),
  /** Only a page of the sealed site has one. */
  seal: z.optional(z.string()),
});
export type PageHello = z.infer<typeof pageHello>;

/** What the page of a broken link posts instead. It takes the theme, and can only ask to go back. */
export const deadEndHello = z.object({ type: z.literal("doc-review:dead-end") });

/** CSS pixels from the top left of the page's viewport. */
const box = z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() });
export type Box = z.infer<typeof box>;

const formats = z.object({
  bold: z.boolean(),
  italic: z.boolean(),
  code: z.boolean(),
  bullets: z.boolean(),
  numbers: z.boolean(),
  href: z.nullable(z.string()),
});
export type Formats = z.infer<typeof formats>;

/** What the buttons beside a diagram or an image do. */
const pictureAction = z.enum(["in", "out", "fit"]);
export type PictureAction = z.infer<typeof pictureAction>;

export const layout = z.object({
  type: z.literal("layout"),
  selection: z.nullable(box),
  block: z.nullable(box),
  /** The lines of text and the controls around the block's top, which its buttons must not cover. */
  obstacles: z.optional(z.array(box).check(z.maxLength(MAX_OBSTACLES))),
  zoom: z.optional(z.array(pictureAction).check(z.maxLength(3))),
  /** The block was reached by keys, so no pointer shows which it is. */
  stepped: z.boolean(),
  isImage: z.boolean(),
  activeMark: z.nullable(box),
  dropLine: z.nullable(box),
  formats: z.nullable(formats),
  /** The width of the viewport without its scroll bar. */
  width: z.number(),
});
export type Layout = z.infer<typeof layout>;
