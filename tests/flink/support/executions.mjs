// Jobs whose wiring is worth checking, and the comparison of two ExecutionGraphs.

import assert from "node:assert/strict";

/** A line of operators with these parallelisms, joined by `rescale`. */
export function rescaling(flink, parallelisms) {
  const nodes = parallelisms.map((parallelism, index) => ({
    id: `n${index}`,
    kind: index === 0 ? "source" : "operator",
    parallelism,
  }));
  const edges = nodes
    .slice(1)
    .map((node, index) => ({ from: `n${index}`, to: node.id, partitioning: "rescale" }));
  return { format: 1, flink, nodes, edges };
}

/** The job with other parallelisms and nearly all edges pointwise, so that it has several regions. */
export function withRandomWiring(job, random) {
  const widths = random.pick([
    [2, 4, 6],
    [3, 6, 9],
    [2, 3, 5, 7],
    [4, 5, 6],
  ]);
  return {
    ...job,
    nodes: job.nodes.map((node) => ({ ...node, parallelism: random.pick(widths) })),
    edges: job.edges.map((edge) => ({ ...edge, partitioning: random.chance(0.95) ? "rescale" : "hash" })),
  };
}

/**
 * Compares the result of `execution` with the oracle's. Flink does not number regions, so they take ours,
 * and it has a vertex's inputs in another order than its head's in-edges, so they are sorted.
 */
export function assertSameExecution(job, ours, flink) {
  assert.deepEqual({ job, error: flink.error }, { job, error: undefined });
  const counts = ({ subtaskCount, regionCount }) => ({ job, subtaskCount, regionCount });
  assert.deepEqual(counts(ours), counts(flink));
  const ends = ({ first, last }) => [first, last];
  const regions = new Map();
  for (const { id, name, maxParallelism, inputs, subtasks } of ours.vertices) {
    const real = flink.vertices[id];
    const renumbered = real.subtasks.map((subtask) => {
      if (!regions.has(subtask.region)) regions.set(subtask.region, regions.size);
      return { ...subtask, reads: subtask.reads.toSorted(), region: regions.get(subtask.region) };
    });
    const listed = subtasks.map(({ region, keyGroups, reads }) => ({
      region,
      keyGroups: ends(keyGroups),
      reads: reads
        .map((span, nth) => `${ours.vertices[inputs[nth].vertex].id}[${ends(span).join("..")}]`)
        .sort(),
    }));
    assert.deepEqual(
      { job, name, maxParallelism, subtasks: listed },
      { job, name, ...real, subtasks: renumbered },
    );
  }
}
