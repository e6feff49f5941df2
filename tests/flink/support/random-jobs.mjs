// Random, valid job documents that use every setting an operator ID depends on.

import { since } from "./distribution.mjs";
import { Random } from "./random.mjs";

const PARTITIONINGS = "hash hash hash rebalance rescale shuffle broadcast global custom".split(" ");
const UID_STEMS = [
  "op",
  "orders-by-user",
  "订单 聚合",
  "größe",
  "🚀 a uid longer than one murmur3 block",
  " padded ",
];
const SOURCES = ["source", "source", "legacySource"];
const SINKS = ["sink", "committingSink", "legacySink"];
const KINDS = [
  [SOURCES, 8],
  [["operator"], 55],
  [["async"], 9],
  [["twoInput"], 14],
  [SINKS, 14],
].flatMap(([kinds, percent]) => Array(percent).fill(kinds));

/** `count` jobs, each of a size from `sizes`. `uids` and `hints` are shares of the nodes, and vary if not given. */
export function randomJobs(flink, { seed, count, sizes = [2, 3, 4, 6, 8, 10, 14, 20, 40], ...shares }) {
  const random = new Random(`${seed}/${flink}`);
  return Array.from({ length: count }, () => randomJob(random, flink, random.pick(sizes), shares));
}

function randomJob(random, flink, size, shares = {}) {
  const { uids = random.pick([0, 0, 0.3, 0.8]), hints = random.pick([0, 0.05, 0.15]) } = shares;
  const job = {
    format: 1,
    flink,
    parallelism: random.pick([1, 2, 4]),
    order: random.pick(["levels", "declared"]),
  };
  if (random.chance(0.05)) job.chaining = false;
  if (random.chance(0.15)) job.maxParallelism = 240;
  if (random.chance(0.15)) job.chainAcrossMaxParallelism = false;
  const [nodes, edges, producers, unconsumed] = [[], [], [], new Set()];

  const anyProducer = () => random.pick(producers.slice(random.chance(0.7) ? -3 : -40));

  function connect(from, to, input) {
    const edge = { from: from.id, to: to.id, ...(input === 2 && { input }) };
    const mayForward = (from.parallelism ?? job.parallelism) === (to.parallelism ?? job.parallelism);
    if (random.chance(0.3)) edge.partitioning = random.pick(PARTITIONINGS);
    else if (mayForward && random.chance(0.1)) edge.partitioning = "forward";
    if (from.kind === "operator" && random.chance(0.1)) edge.sideOutput = random.pick(["late", "invalid"]);
    edges.push(edge);
    unconsumed.delete(from);
  }

  function add(kind, upstream) {
    const node = { id: `n${nodes.length}`, kind };
    if (random.chance(uids)) node.uid = `${random.pick(UID_STEMS)}${nodes.length}`;
    if (random.chance(hints)) node.parallelism = random.pick([1, 2, 3, 8]);
    if (random.chance(hints)) node.maxParallelism = random.pick([128, 240, 720]);
    if (random.chance(hints)) node.slotSharingGroup = random.pick(["default", "heavy", "io"]);
    if (random.chance(hints)) node.chain = random.pick(["new", "never"]);
    if (since(flink, "1.15") || !["sink", "committingSink"].includes(kind)) {
      if (random.chance(hints)) node.uidHash = random.hex(32);
      if (kind === "committingSink" && random.chance(hints)) node.committerUidHash = random.hex(32);
    }
    for (const input of SOURCES.includes(kind) ? [] : kind === "twoInput" ? [1, 2] : [1]) {
      connect(upstream ?? anyProducer(), node, input);
      while (random.chance(0.12)) connect(anyProducer(), node, input);
    }
    nodes.push(node);
    if (!SINKS.includes(kind)) {
      producers.push(node);
      unconsumed.add(node);
    }
  }

  add(random.pick(SOURCES));
  while (nodes.length + unconsumed.size < size) add(random.pick(random.pick(KINDS)));
  for (const node of [...unconsumed]) {
    if (edges.length === 0 || random.chance(0.9)) add(random.pick(SINKS), node);
  }
  const isShuffled = job.order === "levels" || random.chance(0.3);
  return { ...job, nodes: isShuffled ? random.shuffled(nodes) : nodes, edges: random.shuffled(edges) };
}
