// @ts-check
// Builds the package when it is packed, or installed from git or a folder.

import { resolve } from "node:path";
import { root, run } from "./tools.mjs";

// npm also calls this after installing a checkout's own dependencies, which should not wait for Rust.
const installsDependencies =
  resolve(process.env.INIT_CWD ?? "") === resolve(root) &&
  /^(install|ci)$/.test(process.env.npm_command ?? "");

if (!installsDependencies) {
  for (const script of ["setup", "build-package", "build-embed"]) {
    // Standard output is npm's: `npm pack` prints the name of the tarball there.
    run(process.execPath, [`scripts/${script}.mjs`], { stdio: ["ignore", 2, 2] });
  }
}
