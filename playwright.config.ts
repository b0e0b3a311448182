import { defineConfig } from "@playwright/test";

export default defineConfig({
  globalSetup: "./test/support/globalSetup.ts",
  reporter: "list",
  forbidOnly: true,
  retries: 0,
  // Tests wait for about a quarter of their time, so two cores keep three of them busy.
  workers: 3,
  use: {
    actionTimeout: 15_000,
    screenshot: "only-on-failure",
    launchOptions: {
      // Set by the global setup. Workers read this file again after it has run.
      executablePath: process.env.DOC_REVIEW_TEST_CHROMIUM,
      args: [
        // The shell would otherwise keep a page in its panel's process, as no user's browser does.
        "--site-per-process",
        // Tests never leave this machine, whatever a real document links to.
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost, EXCLUDE *.localhost",
        "--no-proxy-server",
        "--disable-quic",
        "--disable-component-update",
        // Drawing without an imitation of a graphics card takes less time.
        "--disable-gpu",
        "--disable-software-rasterizer",
      ],
    },
  },
  projects: [
    // First, so that its one worker runs beside the others and not after them.
    {
      name: "editor",
      testDir: "test/editor",
      timeout: 180_000,
      expect: { timeout: 30_000 },
      workers: 1,
    },
    // Firefox and WebKitGTK, which WebDriver drives.
    {
      name: "engines",
      testDir: "test/engines",
      timeout: 90_000,
      expect: { timeout: 15_000 },
      workers: 1,
    },
    {
      name: "cli",
      testDir: "test",
      testMatch: /test.(cli|protocols).*spec\.ts/,
      fullyParallel: true,
      timeout: 60_000,
      expect: { timeout: 10_000 },
    },
    {
      name: "browser",
      testDir: "test/browser",
      fullyParallel: true,
      timeout: 60_000,
      expect: { timeout: 10_000 },
      use: { viewport: { width: 560, height: 720 } },
    },
  ],
});
