// Random upgrades: what `checkRestore` foresees is what Flink does, and what `fixRestore` repairs is whole.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { analyze, checkRestore, fixRestore } from "flink-opid";
import { errors } from "./support/answers.mjs";
import { compile } from "./support/distribution.mjs";
import { edited } from "./support/edits.mjs";
import { savepointAt } from "./support/opid.mjs";
import { onEachRelease } from "./support/oracle.mjs";
import { Random } from "./support/random.mjs";
import { randomJobs } from "./support/random-jobs.mjs";
import { scratch } from "./support/scratch.mjs";

const [seed, count] = [process.env.SEED ?? "upgrades", Number(process.env.JOBS ?? 40)];

const CAN_HOLD_STATE = ["legacySource", "operator", "twoInput", "legacySink"];

/** The nodes whose state says whose it is. */
const probes = (job) =>
  job.nodes.filter(({ kind, stateful }) => stateful || kind === "source").map(({ id }) => id);

function* upgrades(release) {
  const random = new Random(seed);
  for (const job of randomJobs(release, { seed, count, sizes: [3, 4, 6, 8] })) {
    const withState = (node) =>
      CAN_HOLD_STATE.includes(node.kind) ? { ...node, stateful: random.chance(0.5) } : node;
    const before = { ...job, nodes: job.nodes.map(withState) };
    const after = edited(before, random);
    if (errors(analyze(after)).length === 0) yield [before, after];
  }
}

/** Compiles each call on what a node of its kind is declared with. */
function assertCompiles(release, calls) {
  const statement = ([kind, java]) => {
    const declaration =
      { legacySink: ".print()", sink: ".sinkTo(sink)", committingSink: ".sinkTo(sink)" }[kind] ?? "";
    return java.startsWith("//") ? java : `stream${java.startsWith(".sinkTo") ? "" : declaration}${java};`;
  };
  const source = join(scratch(), "Calls.java");
  writeFileSync(
    source,
    `import org.apache.flink.streaming.api.datastream.*;
    class Calls {
      void on(SingleOutputStreamOperator<Long> stream, org.apache.flink.api.connector.sink2.Sink<Long> sink) {
        ${calls.map(statement).join("\n")}
      }
    }`,
  );
  compile(release, [source]);
}

onEachRelease(({ release, ask }) => {
  const folder = scratch();

  function assertForeseen(check, flink, before, after) {
    const context = JSON.stringify({ before, after, flink, route: check.route });
    assert.ifError(flink.error);
    assert.equal(check.starts, flink.starts, context);
    if (!flink.starts) return;
    const survivors = probes(before).filter((node) => node in flink.received);
    for (const { node, outcome } of check.operators.filter(
      ({ node, role }) => role === "main" && survivors.includes(node),
    )) {
      if (outcome !== "contested")
        assert.equal(outcome === "kept", flink.received[node] === node, `${node} ${outcome} ${context}`);
    }
  }

  test(`${count} random upgrades, as they are and repaired`, async (t) => {
    const [verdicts, calls] = [{ safe: 0, unsafe: 0, repaired: 0 }, []];
    for (const [before, after] of upgrades(release)) {
      const { path } = await ask("Restore.save", { job: before, folder });
      const baseline = { before, savepoint: savepointAt(path) };
      const start = (job, allowNonRestoredState) =>
        ask("Restore.start", { job, savepoint: path, allowNonRestoredState, folder });

      const check = checkRestore(after, baseline);
      verdicts[check.verdict]++;
      assertForeseen(check, await start(after, false), before, after);
      if (check.verdict === "safe") continue;
      const route = "allowNonRestoredState";
      assertForeseen(checkRestore(after, { ...baseline, route }), await start(after, true), before, after);

      const repair = fixRestore(after, baseline);
      const kindOf = (id) => after.nodes.find((node) => node.id === id).kind;
      calls.push(...repair.changes.map(({ node, java }) => [kindOf(node), java]));
      assertForeseen(repair.check, await start(repair.job, false), before, repair.job);
      if (repair.check.verdict === "safe") verdicts.repaired++;
    }
    t.diagnostic(JSON.stringify(verdicts));
    assert.ok(Object.values(verdicts).every((times) => times > 0));
    assertCompiles(release, calls);
  });
}, "1.15");
