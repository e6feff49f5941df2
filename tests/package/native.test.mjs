import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { analyze, checkRestore, readSavepoint } from "flink-opid";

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

test("so is its check", () => {
  for (const name of readdirSync("tests/data/upgrades")) {
    const [job, before, savepoint] = ["after.json", "before.json", "_metadata"].map(
      (file) => `tests/data/upgrades/${name}/${file}`,
    );
    const { stdout } = spawnSync("target/debug/opid", [
      "check",
      job,
      "--before",
      before,
      "--savepoint",
      savepoint,
      "--json",
    ]);
    const deployed = {
      before: JSON.parse(readFileSync(before)),
      savepoint: readSavepoint(readFileSync(savepoint)),
    };
    assert.equal(
      JSON.stringify(checkRestore(JSON.parse(readFileSync(job)), deployed)),
      JSON.stringify(JSON.parse(stdout)),
    );
  }
});
