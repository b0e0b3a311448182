import { randomId } from "../common/ids";
import { MAX_IMAGE_MB } from "../common/limits";
import type { PastedImage } from "../contract/images";

const EXTENSIONS: Record<string, string> = {
  "image/png": "png",
  "image/jpeg": "jpg",
  "image/gif": "gif",
  "image/webp": "webp",
};

export function typeOfImage(name: string): string {
  return Object.keys(EXTENSIONS).find((type) => name.endsWith(`.${EXTENSIONS[type]}`)) ?? "";
}

/** A file as the host takes it, or the name of the notice that says why it cannot be pasted. */
export async function readPastedImage(
  file: Blob,
): Promise<PastedImage | "imageType" | "imageSize"> {
  const extension = EXTENSIONS[file.type];
  if (!extension) return "imageType";
  if (file.size > MAX_IMAGE_MB * 2 ** 20) return "imageSize";
  const bytes = new Uint8Array(await file.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return { name: `${randomId("i").slice(2)}.${extension}`, base64 };
}
