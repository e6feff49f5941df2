// @ts-check
// Runs programs, and installs the ones that a fresh machine lacks. Imports only Node's own modules.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** Where downloaded and compiled tools are kept, for every checkout. */
export const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "flink-opid");

/**
 * Runs a program in the project's root, and ends this process if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import("node:child_process").SpawnSyncOptions} [options]
 * @returns {string} what it printed, if `options` pipes that
 */
export function run(program, args, options = {}) {
  const { status, error, stdout } = spawnSync(program, args, { cwd: root, stdio: "inherit", ...options });
  if (status !== 0) {
    console.error(`${[program, ...args].join(" ")} failed${error ? `: ${error.message}` : ""}`);
    process.exit(status ?? 1);
  }
  return String(stdout ?? "").trim();
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {string} what the program printed
 */
export function ask(program, args) {
  return run(program, args, { stdio: ["ignore", "pipe", "inherit"] });
}

/**
 * Installs one of Debian's packages, which only root may do.
 * @param {string} name
 * @returns {void}
 */
export function installFromDebian(name) {
  if (process.getuid?.() !== 0) throw new Error(`Install ${name}, or run this as root.`);
  run("apt-get", ["update", "--quiet"]);
  run("apt-get", ["install", "--yes", "--quiet", "--no-install-recommends", name]);
}

/**
 * Installs a program's Debian package, unless the program is on the PATH.
 * @param {string} program
 * @param {string} [debianPackage]
 * @returns {void}
 */
export function need(program, debianPackage = program) {
  if (spawnSync(program, ["--help"]).error) installFromDebian(debianPackage);
}

/** @returns {string} the folder that Cargo builds in */
export function targetFolder() {
  return JSON.parse(ask("cargo", ["metadata", "--no-deps", "--format-version=1"])).target_directory;
}

export const WASM_TARGET = "wasm32-unknown-unknown";

/** @returns {void} */
export function ensureWasmTarget() {
  if (!existsSync(ask("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]))) {
    run("rustup", ["target", "add", WASM_TARGET]);
  }
}

/** @returns {string} the path of a wasm-bindgen whose version is that of the crate */
export function ensureWasmBindgen() {
  const version = /^wasm-bindgen = "=(.+)"/m.exec(readFileSync(join(root, "Cargo.toml"), "utf8"))?.[1];
  const folder = join(cache, `wasm-bindgen-${version}`);
  const program = join(folder, "bin", process.platform === "win32" ? "wasm-bindgen.exe" : "wasm-bindgen");
  if (!existsSync(program)) {
    const lean = ["--locked", "--no-default-features", "--bin", "wasm-bindgen", "--debug"];
    run("cargo", ["install", `wasm-bindgen-cli@${version}`, ...lean, "--root", folder]);
  }
  return program;
}
