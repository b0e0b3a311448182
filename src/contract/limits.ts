/** The limits on what is reviewed. docs/security.md lists them for users. */
export const MAX_DOCUMENT_MB = 20;
export const MAX_IMAGE_MB = 10;
export const MAX_PAGE_TEXT = 500_000;
