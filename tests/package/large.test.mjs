import assert from "node:assert/strict";
import { test } from "node:test";
import { analyze, checkRestore, explain, importJob } from "flink-opid";

test("a chain of 100,000 operators, declared from its end, does not exhaust the stack", () => {
  const ids = Array.from({ length: 100_000 }, (_, index) => `n${index}`);
  const nodes = ids.map((id, index) => ({ id, kind: index ? "operator" : "source" })).reverse();
  const edges = ids.slice(1).map((to, index) => ({ from: ids[index], to }));
  const job = { format: 1, flink: "1.20", parallelism: 1, nodes, edges };

  const { operators, vertices } = analyze(job);
  assert.equal(new Set(operators.map(({ id }) => id)).size, ids.length);
  assert.deepEqual(
    vertices.map(({ id }) => id),
    ["cbc357ccb763df2852fee8c4fc7d55f2"],
  );
  assert.equal(explain(job).steps.length, ids.length);
  assert.equal(checkRestore(job, { before: job }).verdict, "safe");
});

test("input past the limits is refused, deep nesting is harmless, and the module still works", () => {
  const empty = { format: 1, nodes: [], edges: [] };
  const huge = { ...empty, nodes: Array(1_000_001).fill({ id: "a", kind: "sink" }) };
  assert.throws(() => analyze(huge), /above the limit of 1000000 JSON objects/);
  assert.throws(() => checkRestore(empty, { before: huge }), /above the limit/);
  assert.throws(() => importJob(" ".repeat(100_000_001)), /above the limit of 100 MB/);

  const deep = "[".repeat(100_000) + "]".repeat(100_000);
  assert.throws(() => importJob(`{"flinkVersion":"1.20","nodes":${deep}}`), /recursion limit/);
  const nested = importJob(`{"format":1,"nodes":[],"edges":[],"meta":${deep}}`);
  assert.throws(() => analyze(nested), /that JSON can hold/);
  assert.equal(analyze(empty).diagnostics[0].code, "no-operators");
});
