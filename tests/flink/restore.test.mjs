import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { onEachRelease } from "./support/oracle.mjs";
import { scratch } from "./support/scratch.mjs";
import { UPGRADES } from "./support/upgrades.mjs";

const folder = scratch();

function assertOutcome(flink, { refusal, received, counts }) {
  assert.ifError(flink.error);
  assert.equal(flink.starts, refusal === undefined, flink.message);
  if (refusal) assert.match(flink.message, refusal);
  if (received) assert.deepEqual(flink.received, received);
  if (counts) assert.deepEqual(flink.counts, counts);
}

onEachRelease(({ release, ask }) => {
  function runnable(job) {
    const config = { "state.checkpoints.dir": pathToFileURL(folder).href, ...job.meta?.config };
    return { ...job, flink: release, meta: { ...job.meta, config } };
  }

  for (const upgrade of UPGRADES) {
    const before = runnable(upgrade.before);
    let saving;

    /** What Flink does, with the `path` of the snapshot that it started from. */
    async function start(job, allowNonRestoredState) {
      const question = { job, allowNonRestoredState, folder };
      if (upgrade.from === "ha") return ask("Recovery.upgrade", { ...question, before });
      saving ??= ask(upgrade.from === "savepoint" ? "Restore.save" : "Recovery.checkpoint", {
        job: before,
        folder,
      });
      const { path, error } = await saving;
      assert.ifError(error);
      return { path, ...(await ask("Restore.start", { ...question, savepoint: path })) };
    }

    describe(upgrade.name, () => {
      for (const [name, after, outcome] of upgrade.after) {
        test(name, async () => {
          assertOutcome(await start(runnable(after), outcome.allow), outcome);
        });
      }
    });
  }
}, "1.20");
