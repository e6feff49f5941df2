/**
 * A job document from paths such as `orders > map # totals > out`, where `>` is an `auto` edge, `#` a `hash`
 * edge and `~` a `rebalance` edge. A path starts at a legacy source and ends at a legacy sink, unless that
 * node was named earlier or `nodes` gives it a kind. `nodes` holds further fields by node id.
 */
export function sketch(paths, nodes = {}, settings = {}) {
  const partitionings = { ">": "auto", "#": "hash", "~": "rebalance" };
  const [declared, edges] = [new Map(), []];
  for (const words of paths.split(";").map((path) => path.trim().split(" "))) {
    for (let at = 0; at < words.length; at += 2) {
      const id = words[at];
      const kind = at === 0 ? "legacySource" : at === words.length - 1 ? "legacySink" : "operator";
      if (!declared.has(id)) declared.set(id, { id, kind, stateful: false, ...nodes[id] });
      if (at > 0) edges.push({ from: words[at - 2], to: id, partitioning: partitionings[words[at - 1]] });
    }
  }
  return { format: 1, parallelism: 1, ...settings, nodes: [...declared.values()], edges };
}

/** The same, with every node's id as its uid, unless `nodes` gives it another. */
export function pinned(paths, nodes, settings) {
  const job = sketch(paths, nodes, settings);
  return { ...job, nodes: job.nodes.map((node) => ({ uid: node.id, ...node })) };
}
