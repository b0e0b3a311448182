import { defineConfig } from "@playwright/test";

export default defineConfig({
  reporter: "list",
  outputDir: "../../test-results/long",
  fullyParallel: true,
  workers: 5,
  timeout: 3_600_000,
});
