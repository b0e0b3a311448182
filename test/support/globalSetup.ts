import { ensureChromium } from "./tools";

export default function globalSetup() {
  process.env.DOC_REVIEW_TEST_CHROMIUM ??= ensureChromium();
}
