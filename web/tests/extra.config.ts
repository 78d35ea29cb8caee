// `make test-extra`: the tests that are slow, or need more than Go, Node and Chromium.
import { defineConfig } from "@playwright/test";
import config from "../playwright.config.ts";

export default defineConfig(config, {
  testDir: ".",
  testMatch: "**/*.extra.ts",
  timeout: 20 * 60_000,
  snapshotPathTemplate: "testdata/{arg}{ext}",
  updateSnapshots: "none",
});
