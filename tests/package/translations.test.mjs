import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "svelte/compiler";

const folder = new URL("../../www/src/", import.meta.url);
const chinese = JSON.parse(readFileSync(new URL("language/zh-Hans.json", folder), "utf8"));

/** The keys of the `t` templates and `count` calls in a syntax tree. */
function keysIn(node) {
  if (typeof node !== "object" || node === null) return [];
  const inner = Object.values(node).flatMap(keysIn);
  if (node.callee?.name === "count") return [`# ${node.arguments[1].value}`, ...inner];
  if (node.tag?.name !== "t") return inner;
  return [
    node.quasi.quasis.map(({ value }, index) => (index ? `{${index - 1}}` : "") + value.cooked).join(""),
    ...inner,
  ];
}

test("every text of the playground has a Chinese one, with the same values in it", () => {
  const keys = readdirSync(folder, { recursive: true })
    .filter((path) => /\.(ts|svelte)$/.test(path))
    .flatMap((path) => {
      const source = readFileSync(new URL(path, folder), "utf8");
      const component = path.endsWith(".ts") ? `<script module lang="ts">${source}</script>` : source;
      return keysIn(parse(component, { modern: true }));
    });
  assert.ok(keys.length > 0);
  assert.deepEqual(
    [...new Set(keys)].filter((key) => !Object.hasOwn(chinese, key)),
    [],
  );
  const places = (text) => text.match(/\{\d\}|#/g)?.sort() ?? [];
  for (const [key, text] of Object.entries(chinese))
    assert.deepEqual([key, places(text)], [key, places(key)]);
});
