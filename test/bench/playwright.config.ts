import { defineConfig } from "@playwright/test";
import shared from "../../playwright.config";

export default defineConfig({
  globalSetup: "../support/globalSetup.ts",
  metadata: { chromium: "chromium" },
  reporter: "./table.ts",
  outputDir: "../../test-results/bench",
  testMatch: "*.bench.ts",
  workers: 1,
  timeout: 600_000,
  expect: { timeout: 30_000 },
  use: { ...shared.use, viewport: { width: 1200, height: 800 } },
});
