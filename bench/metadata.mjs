// Reading a large `_metadata` file, against Flink's own loader.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readSavepoint } from "flink-opid";
import { scratch } from "../tests/flink/support/scratch.mjs";
import { duration, figure, judged, race, ratio, table, timing } from "./measure.mjs";
import { CLI, peakOf } from "./subjects.mjs";

/** Flink keeps a subtask's state in `_metadata` up to 20 kB, and an offset for each element of a list. */
export const SHAPES = {
  "Inline state": { operators: 100, parallelism: 64, elements: 4, length: 4200 },
  "Offsets of list state": { operators: 10, parallelism: 16, elements: 85_000, length: 1 },
};

/** By how many bytes `readSavepoint` raises the peak of a new process that already holds the file. */
function growthIn(file) {
  const script = (last) => `import { readFileSync } from "node:fs";
    import { readSavepoint } from "flink-opid";
    const bytes = readFileSync(process.argv[1]);
    ${last}`;
  const peak = (last) => peakOf([process.execPath, "--input-type=module", "-e", script(last), file]);
  return Math.max(0, peak("readSavepoint(bytes);") - peak(""));
}

/** Starting a program takes a process longer the more memory it holds, and this one holds the whole file. */
function timeFromSmallProcess(args) {
  const script = `import { execFileSync } from "node:child_process";
    import { timing } from ${JSON.stringify(import.meta.resolve("./measure.mjs"))};
    const [program, ...args] = process.argv.slice(1);
    console.log(timing(() => execFileSync(program, args))());`;
  return Number(execFileSync(process.execPath, ["--input-type=module", "-e", script, "--", CLI, ...args]));
}

export async function metadata({ ask }) {
  const rows = [];
  for (const [name, shape] of Object.entries(SHAPES)) {
    const file = await ask("Bulky.save", { ...shape, folder: scratch() });
    const bytes = readFileSync(file);
    assert.ok(bytes.length >= 100e6);
    assert.equal(readSavepoint(bytes).operators.length, shape.operators + 1);

    const args = ["savepoint", file, "--json"];
    const [flink, native, wasm] = await race(
      () => ask("Bench.loader", file),
      () => timeFromSmallProcess(args),
      timing(() => readSavepoint(bytes)),
    );
    const row = (reader, time, memory) => [
      `${name}, ${figure(bytes.length / 1e6)} MB`,
      reader,
      duration(flink),
      duration(time),
      judged(ratio(flink / time), flink / time >= 3),
      judged(`${figure(memory / 1e6)} MB`, memory <= 1.2 * bytes.length),
    ];
    rows.push(
      row("`opid savepoint`", native, peakOf([CLI, ...args])),
      row("`readSavepoint`", wasm, growthIn(file)),
    );
  }
  return table(
    ["File", "Reader", "Flink's loader", "Time", "Speed-up (goal 3×)", "Memory (goal 1.2× the file)"],
    rows,
  );
}
