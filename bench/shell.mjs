// `opid check` from the shell, against starting a JVM to learn the same.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { scratch } from "../tests/flink/support/scratch.mjs";
import { jobOf, withNewSource } from "./jobs.mjs";
import { duration, figure, judged, race, ratio, table, timing } from "./measure.mjs";
import { CLI, startFlink } from "./subjects.mjs";

/** The time from starting a JVM to its answer. */
const coldly = (method, question) => async () => {
  const oracle = startFlink();
  const start = performance.now();
  const answer = await oracle.ask(method, question);
  const time = performance.now() - start;
  await oracle.close();
  assert.match(answer.message, /Cannot map/);
  return time;
};

export async function shell({ ask }) {
  const rows = [];
  for (const size of [20, 200]) {
    const [before, folder] = [jobOf(size), scratch()];
    const job = withNewSource(before);
    const { path: savepoint } = await ask("Restore.save", { job: before, folder });
    const file = (name, document) => {
      writeFileSync(join(folder, name), JSON.stringify(document));
      return join(folder, name);
    };
    const args = ["check", file("new", job), "--before", file("old", before), "--savepoint", savepoint];
    const [flink, ours] = await race(
      coldly("Restore.start", { job, savepoint, folder }),
      timing(() => assert.equal(spawnSync(CLI, args, { stdio: "ignore" }).status, 1)),
    );
    rows.push([
      figure(size),
      duration(flink),
      duration(ours),
      judged(ratio(flink / ours), flink / ours >= 100),
    ]);
  }
  return table(
    ["Nodes", "A new JVM, until Flink refuses the savepoint", "`opid check`", "Speed-up (goal 100×)"],
    rows,
  );
}
