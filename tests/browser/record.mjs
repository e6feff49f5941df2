// Asks real Flink again about each job in tests/data/browser/edits.jsonl. To add a job, add a line with its
// `name` and `job`, and with `"running": true` if a test needs its subtasks. This needs Java.

import { readFileSync, writeFileSync } from "node:fs";
import { startOracle } from "../flink/support/oracle.mjs";

const file = new URL("../data/browser/edits.jsonl", import.meta.url);
const oracle = startOracle("2.3");
const lines = [];
for (const line of readFileSync(file, "utf8").trim().split("\n")) {
  const { name, job, running } = JSON.parse(line);
  const { operators, vertices } = await oracle.ask("Ids.of", job);
  const run = running && (await oracle.ask("Executions.running", job));
  lines.push(`${JSON.stringify({ name, job, flink: { operators, vertices }, running: run })}\n`);
}
await oracle.close();
writeFileSync(file, lines.join(""));
