// The builds that are measured.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../scripts/tools.mjs";
import { filesIn } from "../tests/flink/support/distribution.mjs";
import { startOracle } from "../tests/flink/support/oracle.mjs";
import { RELEASE } from "./jobs.mjs";

export const CLI = join(root, "target", "release", "opid");

let instances = 0;

/** A new instance of a module that `buildModule` has made: its `api` and its `memory`. */
export async function instantiate(name) {
  const folder = join(root, "js", "generated", name);
  const api = await import(`${pathToFileURL(join(folder, "flink_opid.js"))}?${instances++}`);
  const { memory } = api.initSync({ module: readFileSync(join(folder, "flink_opid_bg.wasm")) });
  return { api, memory };
}

/** The peak resident bytes of a command, from GNU time. */
export function peakOf(command) {
  const { stderr, error } = spawnSync("/usr/bin/time", ["--format=%M", ...command], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  if (error) throw new Error("measuring memory needs GNU time, as /usr/bin/time");
  return 1024 * Number(String(stderr).trim().split("\n").at(-1));
}

/** An oracle that also has the classes in ./flink, on a JVM with its default compilers and collector. */
export const startFlink = () =>
  startOracle(RELEASE, { tuning: [], sources: filesIn(join(root, "bench", "flink"), ".java") });
