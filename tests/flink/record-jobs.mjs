// `npm run record:jobs`: asks every Flink release about random and invalid jobs, and writes tests/data/jobs.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/tools.mjs";
import { compact } from "./support/answers.mjs";
import { selectedReleases } from "./support/distribution.mjs";
import { startOracle } from "./support/oracle.mjs";
import { randomJobs } from "./support/random-jobs.mjs";
import { sketch } from "./support/sketch.mjs";

const async = { kind: "async" };
const committing = { kind: "committingSink" };

/** What some or all releases refuse, and the rules that differ between releases. */
const EDGE_CASES = [
  sketch("in > a > out", { a: { uid: "same" }, out: { uid: "same" } }),
  sketch("in > a > out", { a: { uid: "Sink Committer: out" }, out: { ...committing, uid: "out" } }),
  sketch("in > a > out", { a: { uid: "" } }),
  sketch("in > a > out", { a: { uidHash: "not hex" } }),
  sketch("in > a > out", { a: { maxParallelism: 0 } }),
  {
    ...sketch("in > out", { out: { parallelism: 2 } }),
    edges: [{ from: "in", to: "out", partitioning: "forward" }],
  },
  sketch("in"),
  sketch("in > a > out", { out: { kind: "sink" } }),
  sketch("in > a > b > out", { b: async }),
  sketch("in > a > b > out", { a: { chain: "new" }, b: async }),
  sketch("in # out", { out: { ...committing, chain: "new" } }),
  sketch("in > a > out", { a: { maxParallelism: 240 } }, { chainAcrossMaxParallelism: false }),
];

const folder = join(root, "tests", "data", "jobs");
mkdirSync(folder, { recursive: true });
for (const flink of selectedReleases(process.env.FLINK || "all")) {
  const random = randomJobs(flink, { seed: "recorded", count: 16, sizes: [3, 4, 6, 8, 12] });
  const oracle = startOracle(flink);
  const lines = [];
  for (const job of [...EDGE_CASES.map((job) => ({ ...job, flink })), ...random]) {
    const answer = await oracle.ask("Ids.of", job);
    lines.push(
      `${JSON.stringify({ job, ...(answer.error ? { refusal: answer.error } : compact(answer)) })}\n`,
    );
  }
  await oracle.close();
  writeFileSync(join(folder, `${flink}.jsonl`), lines.join(""));
}
