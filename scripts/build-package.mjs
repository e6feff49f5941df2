// @ts-check
// Builds the npm package: the bindings, with the module inside them so that an import is all it takes.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync, gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { root } from "./tools.mjs";
import { buildModule, settings } from "./wasm.mjs";

const bindings = buildModule("package", ["full"]);
const out = join(root, settings["out-dir"]);
mkdirSync(out, { recursive: true });

// The bindings' last declarations are those of initSync, which the package calls itself.
const [types = ""] = readFileSync(join(bindings, "flink_opid.d.ts"), "utf8").split("export type InitInput");
writeFileSync(join(out, "index.d.ts"), types);

// Base64 hides repetition from gzip, so the module is deflated first.
const module = deflateRawSync(readFileSync(join(bindings, "flink_opid_bg.wasm")), { level: 9, memLevel: 9 });
const functions = [...types.matchAll(/^export function (\w+)/gm)].map(([, name]) => name);
const entry = `
  import { inflateSync } from "fflate/browser";
  import { initSync } from "./flink_opid.js";
  import deflated from "./module.deflated";
  initSync({ module: inflateSync(deflated) });
  export { ${functions} } from "./flink_opid.js";`;
writeFileSync(join(bindings, "module.deflated"), module);
buildSync({
  stdin: { contents: entry, resolveDir: bindings },
  nodePaths: [join(root, "node_modules")],
  loader: { ".deflated": "binary" },
  bundle: true,
  format: "esm",
  target: "es2022",
  outfile: join(out, "index.js"),
});

const size = gzipSync(readFileSync(join(out, "index.js")), { level: 9 }).length;
console.log(
  `${settings["out-dir"]}/index.js: ${size} bytes after gzip, of ${settings["max-gzip-bytes"]} allowed`,
);
process.exitCode = size > settings["max-gzip-bytes"] ? 1 : 0;
