import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { settings } from "../../scripts/wasm.mjs";

const modules = {
  "index.js": "package",
  "classic/flink-opid.js": "package",
  "assemble.js": "assemble",
  "classic/embed.js": "embed",
};

for (const [file, module] of Object.entries(modules)) {
  const budget = settings.modules[module]["max-gzip-bytes"];
  test(`${file} is at most ${budget} bytes after gzip`, () => {
    const { length } = gzipSync(
      readFileSync(new URL(`../../${settings["out-dir"]}/${file}`, import.meta.url)),
    );
    assert.ok(length <= budget, `it is ${length}`);
  });
}
