import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { checkRestore } from "flink-opid";
import { savepointAt } from "./support/opid.mjs";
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
          const job = runnable(after);
          const flink = await start(job, outcome.allow);
          assertOutcome(flink, outcome);

          const route = upgrade.from === "ha" ? "ha" : outcome.allow ? "allowNonRestoredState" : "savepoint";
          const check = checkRestore(job, { before, savepoint: savepointAt(flink.path), route });
          const verdicts = [
            flink.starts && !outcome.loses ? "safe" : "unsafe",
            outcome.undecided && "unknown",
          ];
          assert.ok(verdicts.includes(check.verdict), JSON.stringify(check, null, 2));
          assert.notEqual(check.starts, !flink.starts);
        });
      }
    });
  }
}, "1.20");
