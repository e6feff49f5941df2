// Seeded random jobs of catalogue operators. Every stream has the same three fields, so any can feed any input.

import { Random } from "./random.mjs";

const columns = (expressions) =>
  Object.entries(expressions).map(([name, expression]) => ({ name, expression }));
const FIELDS = Object.entries({ "the key": "string", class: "bigint", 时间: "timestamp" }).map(
  ([name, type]) => ({ name, type, notNull: true }),
);
const SAME = { "the key": "`the key`", class: "class", 时间: "时间" };
const TIME = { eventTime: "时间", maxDelay: "1 s", idleAfter: "1 min" };
const KAFKA = { servers: "localhost:9092", topic: "t" };
const aggregates = columns({ class: "SUM(class)", 时间: "MAX(时间)" });
const body = "out.emit(in.theKey, in.classField, in.field);";

const SOURCES = {
  generator: { columns: columns({ "the key": "'k'", class: "n", 时间: "NOW()" }), rate: 5, ...TIME },
  fileSource: { path: "in", format: "csv", fields: FIELDS, watchEvery: "1 min", ...TIME },
  kafkaSource: { ...KAFKA, group: "g", fields: FIELDS, ...TIME },
};
const STEPS = {
  filter: { condition: "class > 1" },
  map: { columns: columns({ class: "class + 1" }), keepOthers: true },
  split: { field: "the key", separator: "\\", as: "part" },
  runningAggregate: { aggregates },
  tumblingWindow: { size: "1 s", aggregates },
  slidingWindow: { size: "2 s", slide: "1 s", aggregates },
  sessionWindow: { gap: "1 s", aggregates },
  deduplicate: {},
  union: {},
  intervalJoin: {
    from: "-1 s",
    to: "1 s",
    columns: columns({ "the key": "left.`the key`", class: "right.class", 时间: "left.时间" }),
  },
  route: { routes: columns({ 'a "b"': "class = 1", other: "class = 2" }) },
  function: { output: FIELDS, body },
  twoInputFunction: { output: FIELDS, body, secondBody: body },
  asyncFunction: { output: FIELDS, body, timeout: "1 s", capacity: 1 },
};
const SINKS = {
  printSink: {},
  fileSink: { path: "out" },
  kafkaSink: { ...KAFKA, key: "class" },
  jdbcSink: { url: "jdbc:postgresql://localhost/app", table: "a.b", primaryKey: ["the key"] },
  discardSink: {},
};
export const KINDS = { ...SOURCES, ...STEPS, ...SINKS };

const NAMES = [
  '"; System.exit(1); //',
  "\\u000a */ {{name}}",
  "订单 🚀",
  "a\nb",
  "class",
  "env",
  "Process",
  "1st",
  "</x>&",
  "Main",
  "main",
];
const isKeyed = (kind) => /Aggregate|Window|deduplicate|Join/.test(kind);
const needsNoUid = (kind) => /^(filter|map|split|union|route|printSink|discardSink)$/.test(kind);

export function randomDesign(seed, flink) {
  const random = new Random(seed);
  const [nodes, edges, feeders] = [[], [], []];
  const sometimes = (probability, fields) => (random.chance(probability) ? fields : {});

  function add(kind, settings) {
    const id = `${random.chance(0.5) ? random.pick(NAMES) : kind} ${nodes.length}`;
    nodes.push({
      id,
      kind,
      settings,
      ...sometimes(needsNoUid(kind) ? 0.2 : 1, { uid: id }),
      ...sometimes(0.3, { name: random.pick(NAMES) }),
      ...sometimes(0.15, { parallelism: 3 }),
      ...sometimes(0.1, { maxParallelism: 240 }),
      ...sometimes(0.1, { chain: random.pick(["new", "never"]) }),
      ...sometimes(0.1, { slotSharingGroup: random.pick(["default", "other"]) }),
      ...sometimes(0.05, { uidHash: random.hex(32) }),
      ...sometimes(/^(file|kafka|jdbc)Sink$/.test(kind) ? 0.2 : 0, { committerUidHash: random.hex(32) }),
    });
    return nodes.at(-1);
  }

  function feed(to, input, keys) {
    do {
      const from = random.pick(feeders.slice(-5));
      const partitioning = keys
        ? "hash"
        : random.pick([
            "auto",
            "auto",
            "auto",
            "auto",
            "rebalance",
            "rescale",
            "shuffle",
            "broadcast",
            "global",
          ]);
      const side = sometimes(from.kind === "route" ? 0.6 : 0, {
        sideOutput: random.pick(['a "b"', "other"]),
      });
      edges.push({ from: from.id, to: to.id, input, partitioning, keys, ...side });
    } while (random.chance(to.kind === "union" ? 0.6 : 0.15));
  }

  for (let count = 4 + random.below(10); count > 0; count--) {
    const kind = random.pick(Object.keys(feeders.length === 0 ? SOURCES : KINDS));
    let node = add(kind, {
      ...KINDS[kind],
      ...(kind === "kafkaSink" && { transactionPrefix: `p${nodes.length}` }),
    });
    const onlyKey = isKeyed(kind) && kind !== "deduplicate" && kind !== "intervalJoin";
    const keys =
      isKeyed(kind) || random.chance(0.15)
        ? onlyKey || random.chance(0.5)
          ? ["the key"]
          : ["class", "时间"]
        : undefined;
    const inputs = kind in SOURCES ? [] : /Join|twoInput/.test(kind) ? [1, 2] : [1];
    for (const input of inputs) feed(node, input, keys);
    if (/split|Window/.test(kind)) {
      const from = node.id;
      node = add("map", { columns: columns(SAME) });
      edges.push({ from, to: node.id });
    }
    if (!(kind in SINKS)) feeders.push(node);
  }
  feed(add("discardSink", {}), 1);
  const order = random.pick(["levels", "levels", "declared"]);
  const options = {
    ...sometimes(0.1, { chaining: false }),
    ...sometimes(0.2, { chainAcrossMaxParallelism: false }),
    ...sometimes(0.2, { maxParallelism: 120 }),
  };
  return {
    format: 1,
    flink,
    name: random.pick(NAMES),
    parallelism: 2,
    order,
    ...options,
    nodes: random.shuffled(nodes),
    edges,
  };
}
