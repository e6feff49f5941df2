// What Flink has no counterpart of, in WebAssembly.

import assert from "node:assert/strict";
import { analyze, checkRestore, drawSavepoint, importJob, mintUid, which } from "flink-opid";
import { savepointAt } from "../tests/flink/support/opid.mjs";
import { Random } from "../tests/flink/support/random.mjs";
import { scratch } from "../tests/flink/support/scratch.mjs";
import { jobOf, RELEASE, withNewSource } from "./jobs.mjs";
import { duration, judged, once, race, ratio, table, timing } from "./measure.mjs";

const SEEDS = ["a", "b", "c", "d", "e"];

const ids = ({ operators }) => operators.map(({ id }) => id).sort();

/** The slowest of several inputs, and how many of them were solved. */
async function slowest(name, solve) {
  const outcomes = [];
  for (const seed of SEEDS) outcomes.push(await solve(seed));
  const time = Math.max(...outcomes.map(({ time }) => time));
  const solved = outcomes.filter(({ isSolved }) => isSolved).length;
  const text = `${duration(time)}, ${solved} of ${SEEDS.length} solved`;
  return [
    `${name}, slowest of ${SEEDS.length} jobs`,
    judged(text, time < 1000 && solved === SEEDS.length),
    "1 s",
  ];
}

/** Times `find`, which has to come up with a job that has exactly the IDs of `real`. */
function attempt(find, real) {
  let found;
  const time = once(() => {
    found = find();
  });
  const analysis = analyze(found);
  const isWhole = found.nodes.every(({ knownId }) => knownId === undefined);
  return { time, isSolved: isWhole && String(ids(analysis)) === String(ids(real)) };
}

const restPlan = (ask) =>
  slowest("Solve the REST plan of 500 operators", async (seed) => {
    const job = jobOf(500, { seed });
    const plan = await ask("Bench.restPlan", job);
    return attempt(() => importJob(plan, { flink: RELEASE }), await ask("Ids.of", job));
  });

/** The job with at most three edges into a node, which is as far as redrawing searches. */
function withNarrowUnions(job) {
  const [seen, kinds] = [new Map(), new Map(job.nodes.map(({ id, kind }) => [id, kind]))];
  const isKept = ({ to, input = 1 }) => {
    const key = `${to}/${input}`;
    seen.set(key, (seen.get(key) ?? 0) + 1);
    return seen.get(key) <= (kinds.get(to) === "twoInput" ? input : 3);
  };
  return { ...job, edges: job.edges.filter(isKept) };
}

const redraw = (ask) =>
  slowest("Redraw 200 operators from their savepoint", async (seed) => {
    const { path } = await ask("Restore.save", {
      job: { ...withNarrowUnions(jobOf(200, { seed })), parallelism: 1 },
      folder: scratch(),
    });
    const savepoint = savepointAt(path);
    return attempt(() => drawSavepoint(savepoint), savepoint);
  });

async function unknownId() {
  const id = new Random("which").hex(32);
  assert.deepEqual(which(id).unknown, [id]);
  const [time] = await race(timing(() => which(id)));
  return [
    "`which` for an ID that its whole search does not find",
    judged(duration(time), time < 1000),
    "1 s",
  ];
}

async function minting() {
  const random = new Random("mint");
  const wanted = Array.from({ length: 200 }, () => random.hex(32));
  const [all] = await race(timing(() => wanted.map((id) => mintUid(id, "orders"))));
  const time = all / wanted.length;
  return [`\`mintUid\`, mean of ${wanted.length} IDs`, judged(duration(time), time < 5), "5 ms"];
}

async function checks() {
  const rows = [];
  for (const [name, uids] of [
    ["that keeps every ID", 1],
    ["that changes every ID", 0],
  ]) {
    const before = jobOf(2000, { uids });
    const job = withNewSource(before);
    const [check, analysis] = await race(
      timing(() => checkRestore(job, { before })),
      timing(() => analyze(job)),
    );
    const text = `${duration(check)}, ${ratio(check / analysis)} \`analyze\``;
    rows.push([
      `\`checkRestore\` of 2,000 nodes, after an edit ${name}`,
      judged(text, check <= 3 * analysis),
      "3× `analyze`",
    ]);
  }
  return rows;
}

export async function searches({ ask }) {
  const rows = [
    await restPlan(ask),
    await redraw(ask),
    await unknownId(),
    await minting(),
    ...(await checks()),
  ];
  return table(["Task", "Time", "Goal"], rows);
}
