import assert from "node:assert/strict";
import { test } from "node:test";
import { analyze, checkRestore, explain } from "flink-opid";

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
