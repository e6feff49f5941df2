// @ts-check
// Builds the npm package's API: as a module, and as a classic script for `require` and script tags.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import ts from "typescript";
import { bundle, emit, generate } from "./bundle.mjs";
import { root } from "./tools.mjs";

const bindings = generate("package");

const entryPoints = ["js/index.ts"];
bundle("package", "index.js", { entryPoints, format: "esm" });
bundle("package", "classic/flink-opid.js", {
  entryPoints,
  format: "iife",
  globalName: "flinkOpid",
  footer: { js: 'if (typeof module === "object" && module?.exports) module.exports = flinkOpid;' },
});

const adapters = ts.transpileDeclaration(readFileSync(join(root, "js/adapters.ts"), "utf8"), {}).outputText;
const types = bindings + adapters.replace(/^import [^;]+;\n/gm, "");
emit("index.d.ts", types);
emit("classic/flink-opid.d.ts", `${types}\nexport as namespace flinkOpid;\n`);
