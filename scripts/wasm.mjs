// @ts-check
// Compiles the crate to WebAssembly and generates its bindings.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "smol-toml";
import { ask, ensureWasmBindgen, ensureWasmTarget, root, run, targetFolder, WASM_TARGET } from "./tools.mjs";

/** @typedef {"package" | "assemble" | "embed"} ModuleName */
/** @typedef {{ profile: string, features: string[], llvm: Record<string, number>, "max-gzip-bytes": number }} ModuleSettings */

export const settings = /** @type {{ "out-dir": string, modules: Record<ModuleName, ModuleSettings> }} */ (
  parse(readFileSync(join(root, "wasm-pack.toml"), "utf8"))
);

/**
 * @param {string} name names the folder of this build
 * @param {string[]} features Cargo features
 * @param {ModuleSettings} [like] the module whose optimisation it gets
 * @returns {string} the folder with flink_opid.js, flink_opid.d.ts and flink_opid_bg.wasm
 */
export function buildModule(name, features, like = settings.modules.package) {
  const { profile, llvm } = like;
  ensureWasmTarget();
  const known = ask("rustc", ["-Cllvm-args=--help-hidden"]);
  const tuning = Object.entries(llvm)
    .filter(([option]) => known.includes(`-${option}=`))
    .map(([option, value]) => `-Cllvm-args=--${option}=${value}`);
  // With an rlib among the crate types, Cargo would skip link-time optimisation.
  const cdylib = ["--lib", "--crate-type=cdylib", `--target=${WASM_TARGET}`, `--profile=${profile}`];
  run("cargo", [
    "rustc",
    "--locked",
    ...cdylib,
    "--no-default-features",
    `--features=${features}`,
    "--",
    ...tuning,
  ]);

  const module = join(targetFolder(), WASM_TARGET, profile, "flink_opid.wasm");
  const folder = join(root, "js", "generated", name);
  const lean = ["--remove-name-section", "--remove-producers-section", "--omit-default-module-path"];
  run(ensureWasmBindgen(), [module, "--target=web", ...lean, "--out-dir", folder]);
  return folder;
}
