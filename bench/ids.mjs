// Computing IDs, against Flink's own code.

import assert from "node:assert/strict";
import { analyze } from "flink-opid";
import { buildModule } from "../scripts/wasm.mjs";
import { compact } from "../tests/flink/support/answers.mjs";
import { jobOf } from "./jobs.mjs";
import { duration, figure, judged, race, ratio, sampled, table, timing } from "./measure.mjs";
import { instantiate } from "./subjects.mjs";

const SIZES = [20, 200, 2000, 10_000];

function row(labels, [flink, ours], goal) {
  return [...labels, duration(flink), duration(ours), judged(ratio(flink / ours), flink / ours >= goal)];
}

export async function hasher({ ask }) {
  buildModule("bench", ["bench"]);
  const { timeChainingAndHashing } = (await instantiate("bench")).api;

  const rows = [];
  for (const uids of [0, 1]) {
    for (const size of SIZES) {
      const job = jobOf(size, { uids });
      const runs = Math.ceil(200_000 / size);
      const ours = () => sampled(() => timeChainingAndHashing(job, runs) / 1000);
      rows.push(
        row([figure(size), uids ? "all" : "none"], await race(() => ask("Bench.hasher", job), ours), 4),
      );
    }
  }
  return table(["Nodes", "Uids", "Flink's hasher", "Chaining and hashing", "Speed-up (goal 4×)"], rows);
}

export async function analysis({ ask }) {
  const rows = [];
  for (const size of SIZES) {
    const job = jobOf(size);
    assert.deepEqual(compact(analyze(job)), compact(await ask("Ids.of", job)));
    const times = await race(
      () => ask("Bench.programToJobGraph", job),
      timing(() => analyze(job)),
    );
    rows.push(row([figure(size)], times, 30));
  }
  return table(["Nodes", "Flink, program to JobGraph", "`analyze(job)`", "Speed-up (goal 30×)"], rows);
}
