import type { PageMessage } from "../../../../src/contract/page/pageMessages";
import { readPastedImage } from "../../../../src/feedback/imageFiles";
import { ownUrl } from "../../served";
import { make } from "../nodes";

const MIN_WIDTH = 16;

/** The message to the panel for a pasted file: either to store it, or why it cannot be pasted. */
export async function imageMessage(file: File): Promise<PageMessage> {
  const image = await readPastedImage(file);
  return typeof image === "string"
    ? { type: "notice", notice: image }
    : { type: "keepImage", ...image };
}

export function pastedImage(name: string): Element {
  const image = make("img");
  image.setAttribute("src", ownUrl(`images/${name}`));
  image.setAttribute("alt", "");
  return image;
}

/**
 * Sets the `width` and `height` attributes, or an inline style if a style sheet overrides those.
 */
export function resizeImage(image: HTMLImageElement, wanted: number): void {
  const before = image.getBoundingClientRect();
  const width = Math.max(MIN_WIDTH, Math.round(wanted));
  const { width: styled } = image.style;
  const attributes = [image.getAttribute("width"), image.getAttribute("height")];
  if (!styled) {
    image.setAttribute("width", String(width));
    if (attributes[1])
      image.setAttribute("height", String(Math.round((width * before.height) / before.width)));
    if (width >= before.width || image.getBoundingClientRect().width < before.width) return;
    for (const [index, name] of ["width", "height"].entries()) {
      if (attributes[index]) image.setAttribute(name, attributes[index]);
      else image.removeAttribute(name);
    }
  }
  image.style.width = `${width}px`;
  if (image.style.height || attributes[1]) image.style.height = "auto";
}
