// @ts-check
// Builds the npm package's two entry points: each as a module, and as a classic script for `require` and script tags.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { bundle, emit, generate } from "./bundle.mjs";
import { root } from "./tools.mjs";

/**
 * @param {import("./wasm.mjs").ModuleName} module
 * @param {{ entry: string, classic: string, global: string }} names of the files, and of the script's variable
 * @param {string} [moreTypes]
 * @returns {void}
 */
function build(module, { entry, classic, global }, moreTypes = "") {
  const types = generate(module) + moreTypes;
  const entryPoints = [`js/${entry}.ts`];
  bundle(module, `${entry}.js`, { entryPoints, format: "esm" });
  bundle(module, `classic/${classic}.js`, {
    entryPoints,
    format: "iife",
    globalName: global,
    footer: { js: `if (typeof module === "object" && module?.exports) module.exports = ${global};` },
  });
  emit(`${entry}.d.ts`, types);
  emit(`classic/${classic}.d.ts`, `${types}\nexport as namespace ${global};\n`);
}

const adapters = ts.transpileDeclaration(readFileSync(join(root, "js/adapters.ts"), "utf8"), {}).outputText;
const adapterTypes = adapters.replace(/^import [^;]+;\n/gm, "");
build("package", { entry: "index", classic: "flink-opid", global: "flinkOpid" }, adapterTypes);
build("assemble", { entry: "assemble", classic: "assemble", global: "flinkOpidAssemble" });
