import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { analyze, importJob } from "flink-opid";

const [line] = readFileSync(new URL("../data/browser/edits.jsonl", import.meta.url), "utf8").split("\n");
const { job, flink } = JSON.parse(line);

test("unusable input throws an Error, and the module still gives Flink's IDs", () => {
  assert.throws(() => analyze({ ...job, paralelism: 2 }), /paralelism/);
  assert.throws(() => analyze(undefined), Error);
  assert.throws(() => importJob(42), Error);
  const ids = (operators) => operators.map(({ id }) => id).sort();
  assert.deepEqual(ids(analyze(job).operators), ids(flink.operators));
});
