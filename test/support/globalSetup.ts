import { ensureChromium } from "./tools";

/** The headless shell opens a tab much sooner than the whole browser, which benchmarks ask for. */
export default function globalSetup({ metadata: { chromium = "chromium-headless-shell" } }) {
  process.env.DOC_REVIEW_TEST_CHROMIUM ??= ensureChromium(chromium);
}
