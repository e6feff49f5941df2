import assert from "node:assert/strict";
import { test } from "node:test";
import { execution } from "flink-opid";
import { assertSameExecution, rescaling, withRandomWiring } from "./support/executions.mjs";
import { onEachRelease } from "./support/oracle.mjs";
import { Random } from "./support/random.mjs";
import { randomJobs } from "./support/random-jobs.mjs";

const [seed, count] = [process.env.SEED ?? "execution", Number(process.env.JOBS ?? 30)];

onEachRelease(({ release, ask }) => {
  async function assertRunsAlike(job) {
    const [flink, ours] = [await ask("Executions.running", job), execution(job)];
    assertSameExecution(job, ours, flink);
    assert.deepEqual({ job, slots: ours.slotCount }, { job, slots: flink.slotCount });
  }

  test("2 → 5, 5 → 2 and 3 → 7 are wired as Flink wires them", async () => {
    await assertRunsAlike(rescaling(release, [2, 5]));
    await assertRunsAlike(rescaling(release, [5, 2]));
    await assertRunsAlike(rescaling(release, [3, 7]));
  });

  test(`${count} random jobs get Flink's subtasks, key groups, regions and slots`, async () => {
    const random = new Random(seed);
    for (const job of randomJobs(release, { seed, count, sizes: [2, 3, 4, 6, 10], hints: 0.2 })) {
      await assertRunsAlike(random.chance(0.7) ? withRandomWiring(job, random) : job);
    }
  });

  test("wide vertices get Flink's wiring and default max parallelism", async () => {
    const random = new Random(seed);
    const widths = Array.from(
      { length: 120 },
      () => 1 + Math.floor(random.below(random.pick([30, 100, 400]))),
    );
    // A last vertex of 1 makes it one region, which never starts, as 300 is more than the cluster has slots.
    const job = rescaling(release, [...widths, 85, 86, 170, 171, 172, 300, 1]);
    assertSameExecution(job, execution(job), await ask("Executions.waiting", job));
  });
});
