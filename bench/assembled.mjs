// The throughput of an assembled job, beside the same job written by hand and in Flink SQL.

import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { assemble } from "flink-opid/assemble";
import { root } from "../scripts/tools.mjs";
import { compile, javaArguments } from "../tests/flink/support/distribution.mjs";
import { scratch } from "../tests/flink/support/scratch.mjs";
import { figure, judged, table } from "./measure.mjs";

const RECORDS = 10_000_000;
const USERS = 1000;
const ROUNDS = 2;

const columns = (expressions) =>
  Object.entries(expressions).map(([name, expression]) => ({ name, expression }));
const node = (id, kind, settings) => ({ id, kind, uid: id, settings });

const job = (flink) => ({
  format: 1,
  flink,
  parallelism: 1,
  nodes: [
    node("orders", "generator", {
      columns: columns({
        user: `'user-' || CAST(n * 7919 % ${USERS} AS STRING)`,
        amount: "n % 997",
        at: "FROM_MILLIS(n / 100)",
      }),
      count: RECORDS,
      eventTime: "at",
    }),
    node("large", "filter", { condition: "amount >= 200" }),
    node("totals", "tumblingWindow", {
      size: "10 s",
      aggregates: columns({ orders: "COUNT(*)", amount: "SUM(amount)" }),
    }),
    node("out", "discardSink", {}),
  ],
  edges: [
    { from: "orders", to: "large" },
    { from: "large", to: "totals", partitioning: "hash", keys: ["user"] },
    { from: "totals", to: "out" },
  ],
});

function row(release) {
  const folder = scratch();
  const sources = assemble(job(release)).files.filter(({ path }) => path.endsWith(".java"));
  for (const { path, text } of sources) writeFileSync(join(folder, basename(path)), text);
  const classes = compile(release, [
    join(root, "bench/flink/Windows.java"),
    ...sources.map(({ path }) => join(folder, basename(path))),
  ]);

  // Each has a JVM of its own, so that none runs on code that was compiled for another.
  const best = { assembled: 0, "by-hand": 0, sql: 0 };
  for (let round = 0; round < ROUNDS; round++) {
    for (const way of Object.keys(best)) {
      const time = execFileSync(
        "java",
        [...javaArguments(release, [classes]), "Windows", way, RECORDS, USERS],
        { encoding: "utf8" },
      );
      best[way] = Math.max(best[way], RECORDS / Number(time) / 1000);
    }
  }
  const share = (way, goal) =>
    judged(`${figure((100 * best.assembled) / best[way])}%`, best.assembled >= goal * best[way]);
  return [release, ...Object.values(best).map(figure), share("by-hand", 0.95), share("sql", 1)];
}

export const assembled = () =>
  table(
    ["Flink", "Assembled", "By hand", "SQL", "Of by hand (goal 95%)", "Of SQL (goal 100%)"],
    ["1.20", "2.2"].map(row),
  );
