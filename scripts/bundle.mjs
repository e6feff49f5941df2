// @ts-check
// Makes scripts that hold a WebAssembly module, so that loading one file is all it takes.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { buildSync, transformSync } from "esbuild";
// @ts-expect-error: the library has no types.
import lzma from "lzma";
import { root } from "./tools.mjs";
import { buildModule, settings } from "./wasm.mjs";

const decoder = transformSync(readFileSync(join(root, "js/unpack.ts"), "utf8"), { loader: "ts" }).code;
/** @type {typeof import("../js/unpack.ts")} */
const { unpack } = await import(`data:text/javascript,${encodeURIComponent(decoder)}`);

/**
 * Base64 hides repetition from gzip, so the module is compressed first. That takes seconds, so it is done
 * only when the module has changed.
 * @param {string} folder
 * @returns {void}
 */
function pack(folder) {
  const module = readFileSync(join(folder, "flink_opid_bg.wasm"));
  const file = join(folder, "module.lzma");
  const isCurrent = () => existsSync(file) && module.equals(unpack(readFileSync(file)));
  if (!isCurrent()) writeFileSync(file, Buffer.from(lzma.compress(module, 7)));
  assert(isCurrent(), "js/unpack.ts does not get the module back");
}

/**
 * Builds a module into js/generated/NAME, where index.js has its functions and types, and start.js the
 * function that must be called first.
 * @param {import("./wasm.mjs").ModuleName} name
 * @returns {string} the declarations of index.js
 */
export function generate(name) {
  const folder = buildModule(name, settings.modules[name].features, settings.modules[name]);
  pack(folder);
  // The last declarations of the bindings are those of initSync.
  const [types = ""] = readFileSync(join(folder, "flink_opid.d.ts"), "utf8").split("export type InitInput");
  const functions = [...types.matchAll(/^export function (\w+)/gm)].map(([, name]) => name);
  const files = {
    "index.js": `export { ${functions} } from "./flink_opid.js";`,
    "index.d.ts": types,
    "start.js": `
      import { unpack } from "../../unpack.ts";
      import { initSync } from "./flink_opid.js";
      import packed from "./module.lzma";
      export const start = () => initSync({ module: unpack(packed) });`,
    "start.d.ts": "export function start(): void;",
  };
  for (const [file, text] of Object.entries(files)) writeFileSync(join(folder, file), text);
  return types.replace(/^\/\* .*disable \*\/\n/gm, "").trimStart();
}

/**
 * Writes a file of the package.
 * @param {string} file
 * @param {string | Uint8Array} content
 * @returns {void}
 */
export function emit(file, content) {
  const path = join(root, settings["out-dir"], file);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}

/**
 * Bundles a script of the package, and prints its size.
 * @param {import("./wasm.mjs").ModuleName} name
 * @param {string} file
 * @param {import("esbuild").BuildOptions} options
 * @returns {void}
 */
export function bundle(name, file, options) {
  const { outputFiles } = buildSync({
    absWorkingDir: root,
    bundle: true,
    minify: true,
    loader: { ".lzma": "binary", ".css": "text" },
    target: "es2022",
    ...options,
    write: false,
  });
  const script = outputFiles[0]?.contents ?? "";
  emit(file, script);
  // `require` and a script tag can then share a file that ends in .js, which every server knows the type of.
  if (options.format === "iife") emit(join(dirname(file), "package.json"), '{ "type": "commonjs" }\n');
  const [size, budget] = [gzipSync(script).length, settings.modules[name]["max-gzip-bytes"]];
  console.error(`${settings["out-dir"]}/${file}: ${size} bytes after gzip, of ${budget} allowed`);
}
