import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { test } from "node:test";
import { shapeOf } from "flink-opid";
import { addUids, assemble, catalogue, inspect } from "flink-opid/assemble";

const orders = JSON.parse(readFileSync(new URL("../../examples/orders.json", import.meta.url)));

test("import and require give the same project, which holds the job", () => {
  const { files } = assemble(orders);
  assert.deepEqual(createRequire(import.meta.url)("flink-opid/assemble").assemble(orders).files, files);
  assert.deepEqual(JSON.parse(files.find(({ path }) => path === "job.json").text), orders);
});

test("a job of new operators needs only uids", () => {
  const start = (kind) => ({ id: kind, kind, settings: catalogue().find((it) => it.kind === kind).initial });
  const edges = [{ from: "generator", to: "printSink" }];
  const job = { format: 1, nodes: [start("generator"), start("printSink")], edges };
  assert.deepEqual(
    inspect(job).obstacles.map(({ code }) => code),
    ["missing-uid"],
  );
  assert.deepEqual(assemble(addUids(job)).diagnostics, []);
  assert.equal(shapeOf("generator"), "source");
});

test("the longest and the deepest expressions do not exhaust the stack", () => {
  const problems = (condition) => {
    const nodes = orders.nodes.map((node) =>
      node.kind === "filter" ? { ...node, settings: { condition } } : node,
    );
    return inspect({ ...orders, nodes }).diagnostics.map(({ code }) => code);
  };
  assert.deepEqual(problems(`0<1${"+1".repeat(148)}`), []);
  assert.deepEqual(problems(`0<1${"+1".repeat(998)}`), ["invalid-expression"]);
  assert.deepEqual(problems(`${"(".repeat(23)}TRUE${")".repeat(23)}`), []);
  assert.deepEqual(problems("(".repeat(2000)), ["invalid-expression"]);
});
