import { MAX_IMAGE_MB } from "../../../src/common/limits";

/** A page names a notice and does not word it, so that it cannot speak in the panel's voice. */
export const NOTICES = {
  imageType: "Only PNG, JPEG, GIF and WebP images can be pasted.",
  imageSize: `That image is over the limit of ${MAX_IMAGE_MB} MB.`,
};
