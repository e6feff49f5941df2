// `npm run record:executions`: runs jobs on real clusters, and writes tests/data/executions.jsonl.

import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/tools.mjs";
import { selectedReleases } from "./support/distribution.mjs";
import { rescaling, withRandomWiring } from "./support/executions.mjs";
import { startOracle } from "./support/oracle.mjs";
import { Random } from "./support/random.mjs";
import { randomJobs } from "./support/random-jobs.mjs";

const lines = [];
for (const release of selectedReleases()) {
  const random = new Random(release);
  const jobs = [
    rescaling(release, [2, 5, 2]),
    rescaling(release, [3, 7]),
    rescaling(release, [4, 6]),
    ...[...randomJobs(release, { seed: release, count: 5, sizes: [3, 4, 6], hints: 0.3 })].map((job) =>
      withRandomWiring(job, random),
    ),
  ];
  const oracle = startOracle(release);
  for (const job of jobs)
    lines.push(`${JSON.stringify({ job, flink: await oracle.ask("Executions.running", job) })}\n`);
  await oracle.close();
}
writeFileSync(join(root, "tests", "data", "executions.jsonl"), lines.join(""));
