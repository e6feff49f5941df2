// @ts-check
// Checks the crate's formatting, and runs clippy for this machine and for WebAssembly.

import { spawnSync } from "node:child_process";
import { ensureWasmTarget, run, WASM_TARGET } from "./tools.mjs";

const strictly = ["--locked", "--", "--deny=warnings"];

// rustup's minimal profile has neither.
if (["fmt", "clippy"].some((tool) => spawnSync("cargo", [tool, "--version"]).status !== 0)) {
  run("rustup", ["component", "add", "rustfmt", "clippy"]);
}
ensureWasmTarget();
run("cargo", ["fmt", "--check"]);
run("cargo", ["clippy", "--all-targets", ...strictly]);
run("cargo", [
  "clippy",
  "--lib",
  `--target=${WASM_TARGET}`,
  "--no-default-features",
  "--features=bench,assemble",
  ...strictly,
]);
