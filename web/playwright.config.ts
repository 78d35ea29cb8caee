import { defineConfig } from "@playwright/test";
import { installedChromium } from "./tests/fixtures/processes.mjs";

export default defineConfig({
  testDir: "tests",
  testMatch: "**/*.spec.ts",
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    locale: "en-US",
    viewport: { width: 1280, height: 800 },
    launchOptions: { executablePath: installedChromium() },
  },
});
