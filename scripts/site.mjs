// @ts-check
// Serves the built site for the browser tests, the benchmark and the screenshot.

import { join } from "node:path";
import { preview } from "vite";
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
