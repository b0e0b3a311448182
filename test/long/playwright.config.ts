import { defineConfig } from "@playwright/test";

export default defineConfig({
  reporter: "list",
  outputDir: "../../test-results/long",
  fullyParallel: true,
  workers: 2,
  timeout: 3_600_000,
});
