// `npm run bench [-- NAME…]`: runs all or the named benchmarks beside real Flink, and prints the tables of
// docs/performance.md. With --write, it puts them into that page.

import { readFileSync, writeFileSync } from "node:fs";
import { cpus, totalmem } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { ask, root } from "../scripts/tools.mjs";
import { VERSIONS } from "../tests/flink/support/distribution.mjs";
import { assembled } from "./assembled.mjs";
import { features, memory } from "./features.mjs";
import { analysis, hasher } from "./ids.mjs";
import { RELEASE } from "./jobs.mjs";
import { metadata } from "./metadata.mjs";
import { playground } from "./playground.mjs";
import { searches } from "./searches.mjs";
import { shell } from "./shell.mjs";
import { startFlink } from "./subjects.mjs";
import { tasks } from "./tasks.mjs";

const PAGE = join(root, "docs", "performance.md");

function machine() {
  const firstLine = (program) => ask(program, ["--version"]).split("\n")[0].split(" ").slice(0, 2).join(" ");
  const hardware = `${cpus().length} cores of ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`;
  return `${hardware}. Node ${process.versions.node}, ${firstLine("rustc")}, Flink ${VERSIONS.get(RELEASE)} on ${firstLine("java")}.`;
}

const BENCHMARKS = {
  hasher,
  analysis,
  shell,
  metadata,
  searches,
  features,
  memory,
  playground,
  tasks,
  assembled,
};

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { write: { type: "boolean" } },
});
const unknown = positionals.find((name) => !Object.hasOwn(BENCHMARKS, name));
if (unknown)
  throw new Error(`there is no benchmark ${unknown}; choose from ${Object.keys(BENCHMARKS).join(", ")}`);

function report(name, markdown) {
  console.log(`\n${markdown}`);
  const place = new RegExp(`(?<=<!-- bench ${name} -->\n).*?(?=<!-- end -->)`, "s");
  if (values.write)
    writeFileSync(
      PAGE,
      readFileSync(PAGE, "utf8").replace(place, () => `${markdown}\n`),
    );
}

report("machine", machine());
for (const name of positionals.length > 0 ? positionals : Object.keys(BENCHMARKS)) {
  // A new JVM each time, so that no benchmark inherits another's cluster or heap.
  const oracle = startFlink();
  report(name, await BENCHMARKS[name](oracle));
  await oracle.close();
}
