// @ts-check
// Installs the npm packages if they are missing or out of date. The build installs the Rust tools.

import { statSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "./tools.mjs";

/**
 * @param {string} path from the project's root
 * @returns {number} 0 for a file that is missing
 */
function changedAt(path) {
  return statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}

// npm writes its own copy of the lock file last.
if (changedAt("node_modules/.package-lock.json") < changedAt("package-lock.json")) {
  const options = ["--no-save", "--include=dev", "--ignore-scripts", "--no-audit", "--no-fund"];
  run("npm", ["install", ...options], { shell: process.platform === "win32" });
}
