// What the features are timed on: each form of one job, made when it is first asked for.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { analyze } from "flink-opid";
import { root } from "../scripts/tools.mjs";
import { scratch } from "../tests/flink/support/scratch.mjs";
import { SHAPES, withNewSource } from "./jobs.mjs";

/** A real compiled plan, repeated until it has about `size` nodes. */
function compiledPlan(size) {
  const plan = JSON.parse(
    readFileSync(join(root, "tests/data/plans/1.20.5-sql-group-agg/compiled-plan.json")),
  );
  const step = Math.max(...plan.nodes.map(({ id }) => id));
  const offsets = Array.from({ length: size / plan.nodes.length }, (_, copy) => copy * step);
  const nodes = offsets.flatMap((by) => plan.nodes.map((it) => ({ ...it, id: it.id + by })));
  const edges = offsets.flatMap((by) =>
    plan.edges.map((it) => ({ ...it, source: it.source + by, target: it.target + by })),
  );
  return JSON.stringify({ ...plan, nodes, edges });
}

/** The job's shape, with a generator for each source, a filter for each step, and sinks that discard. */
function design({ nodes, edges, ...job }) {
  const fed = new Set(edges.map(({ to }) => to));
  const operator = ({ id, kind }, index) => {
    if (!fed.has(id)) return { kind: "generator", settings: { columns: [{ name: "n", expression: "n" }] } };
    return /sink/i.test(kind)
      ? { kind: "discardSink" }
      : { kind: "filter", settings: { condition: `n % 7 < ${index}` } };
  };
  return {
    ...job,
    nodes: nodes.map((node, index) => ({ id: node.id, uid: node.id, ...operator(node, index) })),
    edges: edges.map(({ from, to }) => ({ from, to })),
  };
}

/** The job's shape as CSV of the two tables. */
function rows({ nodes, edges }) {
  const ofNodes = nodes.map(({ id, kind }) => `${id},${kind}`);
  const ofEdges = edges.map(({ from, to, input = 1 }) => `${from},${to},${input}`);
  return ["node_id,type", ...ofNodes, "source_id,target_id,input", ...ofEdges].join("\n");
}

const made = new Map();

/** Gives `file(form)`, the path of a file that holds the job in that form. */
export function inputsOf(shape, size, ask) {
  const key = `${shape}/${size}`;
  if (!made.has(key)) made.set(key, [SHAPES[shape](size), scratch(), new Set()]);
  const [job, folder, written] = made.get(key);
  const ids = () => analyze(job).operators.map(({ id }) => id);
  const forms = {
    job: () => JSON.stringify(job),
    edited: () => JSON.stringify(withNewSource(job)),
    design: () => JSON.stringify(design(job)),
    rows: () => rows(job),
    log: () => `ERROR Cannot map checkpoint/savepoint state for operator ${ids().at(-1)} to the new program`,
    plan: () => ask("Bench.streamPlan", job),
    restPlan: () => ask("Bench.restPlan", job),
    compiledPlan: () => compiledPlan(size),
    metadata: async () => Buffer.from(await ask("Bench.metadata", ids()), "base64"),
  };
  return async (form) => {
    if (!written.has(form)) writeFileSync(join(folder, form), await forms[form]());
    written.add(form);
    return join(folder, form);
  };
}
