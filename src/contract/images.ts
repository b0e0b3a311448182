/** Images that a person pastes: into the page, a comment or the overall note. */
import * as z from "zod/mini";
import { MAX_IMAGE_MB } from "../common/limits";

export const imageName = z.string().check(z.regex(/^[0-9a-f]{1,40}\.(png|jpg|gif|webp)$/));

export const pastedImage = z.object({
  name: imageName,
  base64: z.string().check(z.maxLength(Math.ceil((MAX_IMAGE_MB * 2 ** 20) / 3) * 4)),
});
export type PastedImage = z.infer<typeof pastedImage>;
