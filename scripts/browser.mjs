// @ts-check
// Finds a Chromium for the browser tests, the benchmark and the screenshot, or installs one.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "@playwright/test";
import { installFromDebian, root } from "./tools.mjs";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const USUAL_PLACES = [
  "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  "C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe",
];

/** @returns {string | undefined} */
function find() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)));
  return process.env.CHROMIUM || [chromium.executablePath(), ...onPath, ...USUAL_PLACES].find(existsSync);
}

/** @returns {void} */
function install() {
  // Debian's package brings the libraries that a bare container lacks. Ubuntu's is only a stub for a snap.
  if (process.getuid?.() === 0 && existsSync("/etc/debian_version") && !existsSync("/etc/lsb-release")) {
    installFromDebian("chromium");
  } else {
    const playwright = join(root, "node_modules/@playwright/test/cli.js");
    spawnSync(process.execPath, [playwright, "install", "--no-shell", "chromium"], { stdio: "inherit" });
  }
}

/** @returns {string} the browser in CHROMIUM, or else Playwright's, the system's or a new one */
export function chromiumPath() {
  if (!find()) install();
  const path = find();
  if (!path)
    throw new Error("No Chromium was found or could be installed. Install one, or set CHROMIUM to its path.");
  return path;
}
