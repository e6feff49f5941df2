import { defineConfig } from "@playwright/test";
import { chromiumPath } from "../../scripts/browser.mjs";

export default defineConfig({
  globalSetup: "./serve.mjs",
  outputDir: "../../test-results",
  workers: 1,
  timeout: 60_000,
  expect: { timeout: 10_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: process.env.SITE_URL,
    locale: "en-US",
    viewport: { width: 1440, height: 900 },
    permissions: ["clipboard-read", "clipboard-write"],
    screenshot: "only-on-failure",
    launchOptions: { executablePath: chromiumPath() },
  },
});
