import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { analyze, drawSavepoint, fitToSavepoint, nameSavepoint, readSavepoint, which } from "flink-opid";

const data = (path) => new URL(`../data/${path}`, import.meta.url);
const metadata = readFileSync(data("upgrades/1.20-sources-swapped/_metadata"));
const job = JSON.parse(readFileSync(data("upgrades/1.20-sources-swapped/before.json")));

test("every file reads as Flink's loader reads it", () => {
  for (const name of readdirSync(data("savepoints"))) {
    const flinks = JSON.parse(readFileSync(data(`savepoints/${name}/expected.json`))).operators;
    const ours = readSavepoint(readFileSync(data(`savepoints/${name}/_metadata`))).operators;
    assert.deepEqual(
      ours,
      flinks.map((entry, index) => ({ ...ours[index], ...entry })),
    );
  }
});

test("an ArrayBuffer, and a view into a larger one, read alike", () => {
  const padded = new Uint8Array([1, 2, 3, ...metadata, 4]);
  assert.deepEqual(readSavepoint(padded.subarray(3, -1)), readSavepoint(padded.slice(3, -1).buffer));
});

test("other bytes throw, and the module still works", () => {
  assert.throws(() => readSavepoint(metadata.subarray(0, 99)), /cut off.*offset/);
  assert.throws(() => readSavepoint("_metadata"), /Uint8Array/);
  assert.throws(() => drawSavepoint(metadata), /readSavepoint/);
  const transferred = new ArrayBuffer(8);
  structuredClone(transferred, { transfer: [transferred] });
  assert.throws(() => readSavepoint(transferred), /empty/);
  assert.equal(readSavepoint(metadata).operators.length, 4);
});

test("a savepoint is named from its job, proves it, and is redrawn as it", () => {
  const savepoint = readSavepoint(metadata);
  const nodes = nameSavepoint(savepoint, { job }).operators.map(({ node }) => node);
  assert.deepEqual(nodes.sort(), job.nodes.map(({ id }) => id).sort());
  for (const document of [fitToSavepoint(job, savepoint), drawSavepoint(savepoint)]) {
    const found = analyze(document).operators.map(({ id, certainty }) => [id, certainty]);
    assert.deepEqual(
      found.sort(),
      savepoint.operators.map(({ id }) => [id, "proven"]),
    );
  }
});

test("which explains an ID alone, and names it from a job", () => {
  const text = "operator feca28aff5a3958840bee985ee7de4d3";
  assert.equal(which(text).matches[0].description, "the second source, with no chained output");
  assert.equal(which(text, { job }).matches[0].node, "refunds");
});
