import { type Job, releases } from "flink-opid";
import { t } from "../language/index.ts";
import { CELL } from "./geometry.ts";

export interface Example {
  /** An edit that shows the example's point. */
  hint: string;
  job: Job;
}

const basics = { format: 1, flink: releases().at(-1), parallelism: 4 };

const at = (column: number, row: number) => ({ position: { x: column * CELL.width, y: row * CELL.height } });

export function emptyJob(): Job {
  return { ...basics, name: t`Untitled job`, order: "levels", nodes: [], edges: [] };
}

export const FIRST_EXAMPLE: Example = {
  hint: t`Drop a filter on an edge, or change a parallelism, and see which IDs move.`,
  job: {
    ...basics,
    name: t`Fraud detection`,
    nodes: [
      { id: "payments", kind: "source", ...at(0, 0) },
      { id: "parse", kind: "operator", stateful: false, ...at(1, 0) },
      { id: "totals", kind: "operator", name: "hourly totals", stateful: true, ...at(2, 0) },
      { id: "dashboard", kind: "sink", stateful: false, ...at(3, 0) },
      { id: "rules", kind: "source", uid: "rules", parallelism: 1, ...at(1, 1) },
      { id: "detect", kind: "twoInput", name: "detect fraud", stateful: true, ...at(2, 1) },
      { id: "alerts", kind: "committingSink", uid: "alerts", ...at(3, 1) },
    ],
    edges: [
      { from: "payments", to: "parse" },
      { from: "parse", to: "detect", partitioning: "hash", keys: ["card"] },
      { from: "rules", to: "detect", partitioning: "broadcast", input: 2 },
      { from: "detect", to: "alerts" },
      { from: "parse", to: "totals", partitioning: "hash", keys: ["shop"] },
      { from: "totals", to: "dashboard" },
    ],
  },
};

function wordCount(name: string): Job {
  return {
    ...basics,
    name,
    nodes: [
      { id: "lines", kind: "source" },
      { id: "split", kind: "operator", stateful: false },
      { id: "count", kind: "operator", stateful: true },
      { id: "print", kind: "sink", stateful: false },
    ],
    edges: [
      { from: "lines", to: "split" },
      { from: "split", to: "count", partitioning: "hash", keys: ["word"] },
      { from: "count", to: "print" },
    ],
  };
}

export const EXAMPLES: Example[] = [
  FIRST_EXAMPLE,
  {
    hint: t`Set the parallelism of \`print\` to 1. It leaves the chain, and \`count\` gets another ID.`,
    job: wordCount(t`Parallelism breaks a chain`),
  },
  {
    hint: t`Drop a filter on the edge behind \`lines\`. Every ID behind it changes.`,
    job: wordCount(t`A filter is inserted`),
  },
  {
    hint: t`Select \`refunds\` and declare it earlier. The two sources trade IDs, and with them their offsets.`,
    job: {
      ...basics,
      name: t`Sources are swapped`,
      nodes: [
        { id: "orders", kind: "source" },
        { id: "refunds", kind: "source" },
        { id: "balance", kind: "twoInput", uid: "balance", stateful: true },
        { id: "print", kind: "sink", stateful: false },
      ],
      edges: [
        { from: "orders", to: "balance", partitioning: "hash", keys: ["account"] },
        { from: "refunds", to: "balance", partitioning: "hash", keys: ["account"], input: 2 },
        { from: "balance", to: "print" },
      ],
    },
  },
  {
    hint: t`Open Traversal below and play it. \`join\` comes up before \`clean\` has an ID, and is put back.`,
    job: {
      ...basics,
      name: t`An operator waits for its input`,
      nodes: [
        { id: "users", kind: "source" },
        { id: "clicks", kind: "source" },
        { id: "clean", kind: "operator", stateful: false },
        { id: "join", kind: "twoInput", stateful: true },
        { id: "print", kind: "sink", stateful: false },
      ],
      edges: [
        { from: "clicks", to: "clean" },
        { from: "users", to: "join", partitioning: "hash", keys: ["user"] },
        { from: "clean", to: "join", partitioning: "hash", keys: ["user"], input: 2 },
        { from: "join", to: "print" },
      ],
    },
  },
];

/** The jobs in examples/, which can be built and run. Each is fetched when it is opened. */
export const PROGRAMS = Object.entries(
  import.meta.glob<Job>(["../../../examples/*.json", "!**/{package*,tsconfig}.json"], { import: "default" }),
).map(([path, load]) => ({ name: path.replace(/.*\/|\.json$/g, ""), load }));
