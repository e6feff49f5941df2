// Flink's answer for a job and ours, in one compact form that does not depend on the order of listing.

const byText = (a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1);

/**
 * An operator is `[node, role, name, id, userId, vertex]`. A vertex is
 * `[id, name, parallelism, maxParallelism, slotSharingGroup, inputs]`, and an input `[vertex, shipStrategy, pattern]`.
 */
export function compact({ operators, vertices }) {
  const inputs = (vertex) => vertex.inputs.map((it) => [it.vertex, it.shipStrategy, it.pattern]).sort(byText);
  return {
    operators: operators.map((it) => [it.node, it.role, it.name, it.id, it.userId, it.vertex]).sort(byText),
    vertices: vertices
      .map((it) => [it.id, it.name, it.parallelism, it.maxParallelism, it.slotSharingGroup, inputs(it)])
      .sort(byText),
  };
}

export const errors = (analysis) => analysis.diagnostics.filter(({ severity }) => severity === "error");
