// @ts-check
// Serves the built site for the browser tests, the benchmark and the screenshot.

import { join } from "node:path";
import { chromium } from "@playwright/test";
import { preview } from "vite";
import { chromiumPath } from "./browser.mjs";
import { root } from "./tools.mjs";

/**
 * The site is put under a sub-path, where an absolute address in it would fail.
 * @returns {Promise<{ url: string, close: () => Promise<void> }>}
 */
export async function serveSite() {
  const server = await preview({
    root: join(root, "www"),
    base: "/tools/opid/",
    logLevel: "error",
    preview: { host: "127.0.0.1", port: 0 },
  });
  return { url: server.resolvedUrls?.local[0] ?? "", close: () => server.close() };
}

/**
 * Opens the built playground in a new Chromium for as long as `work` takes.
 * @template T
 * @param {(page: import("@playwright/test").Page) => Promise<T>} work
 * @param {import("@playwright/test").BrowserContextOptions} [options]
 * @returns {Promise<T>}
 */
export async function withPlayground(work, options = {}) {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  const site = await serveSite();
  try {
    const page = await browser.newPage({
      locale: "en-US",
      viewport: { width: 1440, height: 900 },
      ...options,
    });
    await page.goto(site.url);
    return await work(page);
  } finally {
    await browser.close();
    await site.close();
  }
}
