import assert from "node:assert/strict";
import { test } from "node:test";
import { analyze } from "flink-opid";
import { compact, errors } from "./support/answers.mjs";
import { onEachRelease } from "./support/oracle.mjs";
import { randomJobs } from "./support/random-jobs.mjs";

const [seed, count] = [process.env.SEED ?? "ids", Number(process.env.JOBS ?? 2000)];

onEachRelease(({ release, ask }) => {
  test(`${count} random jobs get Flink's operators and vertices`, async () => {
    for (const job of randomJobs(release, { seed, count })) {
      const [flink, ours] = [await ask("Ids.of", job), analyze(job)];
      assert.deepEqual({ job, error: flink.error, ours: errors(ours) }, { job, error: undefined, ours: [] });
      assert.deepEqual({ job, ...compact(ours) }, { job, ...compact(flink) });
    }
  });
});
