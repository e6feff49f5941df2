// Random edits of a job, of the kinds that people make between two deployments.

const without = (object, key) => Object.fromEntries(Object.entries(object).filter(([name]) => name !== key));

/** Changes one node that `fits`. */
const changing =
  (change, fits = () => true) =>
  (job, random) => {
    const chosen = random.pick(job.nodes.filter(fits));
    return { ...job, nodes: job.nodes.map((node) => (node === chosen ? change(node, random) : node)) };
  };

function insertOperator(job, random) {
  const [edge, id] = [random.pick(job.edges), `new-${random.hex(4)}`];
  const halves = [
    { from: edge.from, to: id },
    { ...without(edge, "sideOutput"), from: id },
  ];
  return {
    ...job,
    nodes: [...job.nodes, { id, kind: "operator", stateful: random.chance(0.3) }],
    edges: job.edges.flatMap((other) => (other === edge ? halves : [other])),
  };
}

function removeOperator(job, random) {
  const inputs = ({ id }) => job.edges.filter(({ to }) => to === id);
  const node = random.pick(job.nodes.filter((node) => node.kind === "operator" && inputs(node).length === 1));
  if (node === undefined) return job;
  const [input] = inputs(node);
  const bypassing = (edge) =>
    edge.from === node.id ? { ...without(edge, "sideOutput"), from: input.from } : edge;
  return {
    ...job,
    nodes: job.nodes.filter((other) => other !== node),
    edges: job.edges.filter((edge) => edge !== input).map(bypassing),
  };
}

const EDITS = [
  insertOperator,
  insertOperator,
  removeOperator,
  (job, random) => ({ ...job, nodes: random.shuffled(job.nodes) }),
  (job) => ({ ...job, chaining: job.chaining === false }),
  changing((node, random) => ({ ...node, parallelism: random.pick([1, 2, 3]) })),
  changing((node, random) => ({ ...node, maxParallelism: random.pick([3, 128, 240]) })),
  changing(
    (node) => without(node, "maxParallelism"),
    (node) => node.maxParallelism,
  ),
  changing((node, random) => ({ ...node, chain: random.pick(["new", "never"]) })),
  changing((node, random) => ({ ...node, uid: `größe "${random.hex(4)}"\\` })),
  changing(
    (node) => without(node, "uid"),
    (node) => node.uid,
  ),
];

/** The job after one or two edits. Flink may refuse it. */
export function edited(job, random) {
  const once = (job) => random.pick(EDITS)(job, random);
  return random.chance(0.6) ? once(job) : once(once(job));
}
