import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { analyzeCanvas, analyzeLogicFlow, analyzeReactFlow, analyzeX6, importJob } from "flink-opid";

const lines = readFileSync(new URL("../data/browser/edits.jsonl", import.meta.url), "utf8")
  .trim()
  .split("\n");
const cases = Object.fromEntries(lines.map((line) => JSON.parse(line)).map((it) => [it.name, it]));

/** How each library saves a node and an edge, and where the host's data is. */
const libraries = {
  "React Flow": (nodes, edges, job) =>
    analyzeReactFlow(
      {
        nodes: nodes.map(({ id, ...data }) => ({ id, data })),
        edges: edges.map(({ id, from, to, ...data }) => ({ id, source: from, target: to, data })),
      },
      { job, node: ({ data }) => data, edge: ({ data }) => data },
    ),
  X6: (nodes, edges, job) =>
    analyzeX6(
      {
        cells: [
          ...edges.map(({ id, from, to, ...data }) => ({ id, source: { cell: from }, target: to, data })),
          ...nodes.map(({ id, ...data }) => ({ id, data })),
        ],
      },
      { job, node: ({ data }) => data, edge: ({ data }) => data },
    ),
  LogicFlow: (nodes, edges, job) =>
    analyzeLogicFlow(
      {
        nodes: nodes.map(({ id, ...properties }) => ({ id, properties })),
        edges: edges.map(({ id, from, to, ...properties }) => ({
          id,
          sourceNodeId: from,
          targetNodeId: to,
          properties,
        })),
      },
      { job, node: ({ properties }) => properties, edge: ({ properties }) => properties },
    ),
};

function parts(name) {
  const { format, nodes, edges, ...settings } = cases[name].job;
  return { nodes, edges: edges.map((edge, index) => ({ ...edge, id: `e${index}` })), settings };
}

const ours = ({ nodes }) =>
  Object.entries(nodes)
    .flatMap(([node, operators]) => operators.map(({ role, id }) => `${node} ${role} ${id}`))
    .sort();
const flinks = (name) =>
  cases[name].flink.operators.map(({ node, role, id }) => `${node} ${role} ${id}`).sort();
const ranked = (cells) => cells.map((cell, rank) => ({ ...cell, rank }));

for (const [library, analyze] of Object.entries(libraries)) {
  test(`${library}: ranks give Flink's IDs, whatever the stacking order`, () => {
    for (const name of Object.keys(cases)) {
      const { nodes, edges, settings } = parts(name);
      const result = analyze(ranked(nodes).reverse(), edges.reverse(), settings);
      assert.deepEqual(ours(result), flinks(name));
      assert.deepEqual(result.assumptions, []);
    }
  });

  test(`${library}: with no ranks, the order of ids is assumed where it matters`, () => {
    const { nodes, edges, settings } = parts("refunds-first");
    const result = analyze(nodes, edges, settings);
    assert.deepEqual(ours(result), flinks("orders-first"));
    assert.equal(result.nodes.orders[0].certainty, "assumed");
    assert.equal(result.nodes.balance[0].certainty, "exact");

    const line = parts("drawn");
    const { assumptions, edges: wires } = analyze(line.nodes, line.edges, line.settings);
    assert.deepEqual(assumptions, []);
    assert.deepEqual([wires.e0.chained, wires.e1.chained, wires.e1.shipStrategy], [true, false, "HASH"]);
  });
}

const source = (id) => ({ id, kind: "source" });
const union = (ids) => ({
  format: 1,
  flink: "2.3",
  parallelism: 1,
  nodes: [...ids.map(source), { id: "z", kind: "sink" }],
  edges: ids.map((from) => ({ id: from, from, to: "z" })),
});

test("a counter at the end of an id is compared as a number", () => {
  const { job } = analyzeCanvas(union(["n10", "n9", "m11"]));
  assert.deepEqual(
    job.nodes.map(({ id }) => id),
    ["m11", "n9", "n10", "z"],
  );
});

test("the order is an assumption until nodes and the edges of a union all have ranks of their own", () => {
  const assumed = (ranks) => analyzeCanvas(union(["a", "b"]), ranks).assumptions.length > 0;
  assert.equal(assumed({ nodes: [0, 1, 2] }), true);
  assert.equal(assumed({ nodes: [0, 0, 2], edges: [1, 0] }), true);
  assert.equal(assumed({ nodes: [0, 1, null], edges: [1, 0] }), true);
  assert.equal(assumed({ nodes: [0, 1, 2], edges: [1, 0] }), false);
  assert.throws(() => assumed({ nodes: [0] }), /a rank, or null, for each/);
});

test("any id is a key", () => {
  const { nodes, edges } = analyzeCanvas(union(["__proto__"]));
  assert.deepEqual([Object.keys(nodes), Object.keys(edges)], [["__proto__", "z"], ["__proto__"]]);
});

test("notes, their edges and edges with a loose end are left out", () => {
  const cells = [
    { id: 1, data: { kind: "source" } },
    { id: 2, data: { kind: "sink" } },
    { id: "note" },
    { id: "wire", source: { cell: 1, port: "out" }, target: { cell: 2 } },
    { id: "pointer", source: "note", target: { cell: 2 } },
    { id: "loose", shape: "dag-edge", source: { cell: 1 }, target: { x: 5, y: 5 } },
  ];
  const { nodes, edges, diagnostics } = analyzeX6({ cells }, { node: ({ data }) => data ?? null });
  assert.deepEqual([Object.keys(nodes), Object.keys(edges)], [["1", "2"], ["wire"]]);
  assert.deepEqual(
    diagnostics.filter(({ severity }) => severity === "error"),
    [],
  );
});

test("a misspelt field or the graph of another library is an error", () => {
  const graph = { nodes: [{ id: "a" }], edges: [] };
  assert.throws(() => analyzeReactFlow(graph, { node: () => ({ kind: "source", uuid: "a" }) }), /uuid/);
  assert.throws(() => analyzeX6(graph, { node: () => null }), /no list of cells/);
  const logicFlow = { ...graph, edges: [{ id: "e", sourceNodeId: "a", targetNodeId: "a" }] };
  assert.throws(() => analyzeReactFlow(logicFlow, { node: () => ({ kind: "source" }) }), /from/);
});

test("the host's own data comes back as it went in", () => {
  const meta = JSON.parse('{ "__proto__": [1.5, null, { "深": "🧮" }] }');
  const { nodes, edges, ...settings } = union(["a"]);
  const withMeta = (cells) => cells.map((cell) => ({ ...cell, meta }));
  const job = { ...settings, meta, nodes: withMeta(nodes), edges: withMeta(edges) };
  assert.deepEqual(analyzeCanvas(job, { nodes: [0, 1] }).job, job);
  assert.deepEqual(importJob(JSON.stringify(job)), job);
});
