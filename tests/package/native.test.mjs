import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { analyze } from "flink-opid";

const recorded = readFileSync("tests/data/jobs/1.20.jsonl", "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line).job);

const awkward = {
  format: 1,
  nodes: [
    { id: "\u{feff}first", kind: "source", name: "🚀 größe", maxParallelism: -1 },
    { id: "", kind: "sink", uid: "", slotSharingGroup: "订单" },
    { id: "unfed", kind: "operator" },
  ],
  edges: [{ from: "\u{feff}first", to: "" }],
};

test("the package's analysis is the CLI's, field for field", () => {
  for (const job of [...recorded, awkward]) {
    const { stdout } = spawnSync("target/debug/opid", ["ids", "-", "--json"], { input: JSON.stringify(job) });
    assert.equal(JSON.stringify(analyze(job)), JSON.stringify(JSON.parse(stdout)));
  }
});
