import { randomJobs } from "../tests/flink/support/random-jobs.mjs";

/** The release that the benchmarks run beside. */
export const RELEASE = "2.3";

/** A random job with forks, unions and every kind of node, and with no hints. `uids` is a share of its nodes. */
export function jobOf(size, { uids = 0, seed = "bench" } = {}) {
  const [{ nodes, edges }] = randomJobs(RELEASE, { seed, count: 1, sizes: [size], uids, hints: 0 });
  return { format: 1, flink: RELEASE, parallelism: 2, nodes, edges };
}

const node = (kind) => (index) => ({ id: `${kind}-${index}`, kind });
const several = (length, make) => Array.from({ length }, (_, index) => make(index));
const edge = (from, to, partitioning) => ({ from: from.id, to: to.id, partitioning });
const document = (nodes, edges) => ({ format: 1, flink: RELEASE, parallelism: 2, nodes, edges });

/** A line of nodes from a source to a sink, each fed by the `width` before it. */
function line(size, width) {
  const nodes = [node("source")(0), ...several(size - 2, node("operator")), node("sink")(0)];
  const inputs = (to, index) => nodes.slice(Math.max(0, index - width), index).map((from) => edge(from, to));
  return document(nodes, nodes.flatMap(inputs));
}

/** Jobs of about `size` nodes, each of which strains something else. */
export const SHAPES = {
  random: (size) => jobOf(size, { seed: "shapes" }),
  "all uids": (size) => jobOf(size, { seed: "shapes", uids: 1 }),
  "long chain": (size) => line(size, 1),
  "dense unions": (size) => line(size, 8),
  "wide fan-out"(size) {
    const [source, sinks] = [node("source")(0), several(size - 1, node("sink"))];
    return document(
      [source, ...sinks],
      sinks.map((sink) => edge(source, sink)),
    );
  },
  "many sources"(size) {
    const [sources, sink] = [several(size - 1, node("source")), node("sink")(0)];
    return document(
      [...sources, sink],
      sources.map((source) => edge(source, sink, "hash")),
    );
  },
};

/** The job with a new first source, which moves every generated ID. */
export function withNewSource(job) {
  const added = [
    { id: "new", kind: "source" },
    { id: "new sink", kind: "sink" },
  ];
  return { ...job, nodes: [...added, ...job.nodes], edges: [edge(...added), ...job.edges] };
}
