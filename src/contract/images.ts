/** Images that a person pastes: into the page, a comment or the overall note. */
import * as z from "zod/mini";
import { randomId } from "./ids";

export const MAX_IMAGE_MB = 10;

const EXTENSIONS: Record<string, string> = {
  "image/png": "png",
  "image/jpeg": "jpg",
  "image/gif": "gif",
  "image/webp": "webp",
};

export const imageName = z.string().check(z.regex(/^[0-9a-f]{1,40}\.(png|jpg|gif|webp)$/));

export const pastedImage = z.object({
  name: imageName,
  base64: z.string().check(z.maxLength(Math.ceil((MAX_IMAGE_MB * 2 ** 20) / 3) * 4)),
});

export function typeOfImage(name: string): string {
  return Object.keys(EXTENSIONS).find((type) => name.endsWith(`.${EXTENSIONS[type]}`)) ?? "";
}

/** A file as the host takes it, or the name of the notice that says why it cannot be pasted. */
export async function readPastedImage(
  file: Blob,
): Promise<z.infer<typeof pastedImage> | "imageType" | "imageSize"> {
  const extension = EXTENSIONS[file.type];
  if (!extension) return "imageType";
  if (file.size > MAX_IMAGE_MB * 2 ** 20) return "imageSize";
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: `${randomId("i").slice(2)}.${extension}`, base64 };
}
