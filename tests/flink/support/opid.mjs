import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { readSavepoint } from "flink-opid";
import { root } from "../../../scripts/tools.mjs";

const folder = join(root, "target", "debug");

/** The environment variables, with `opid` on the path. */
export const withOpid = (more) => ({ ...process.env, PATH: folder + delimiter + process.env.PATH, ...more });

export const savepointAt = (path) => readSavepoint(readFileSync(join(path, "_metadata")));

/** Runs the CLI, and gives its `status`, `stdout` and `stderr`. */
export function opid(args, options = {}) {
  return spawnSync(join(folder, "opid"), args, { encoding: "utf8", maxBuffer: 2 ** 30, ...options });
}

/** What the CLI prints as JSON, when it has to succeed. */
export function opidJson(args, options) {
  const { status, stdout, stderr } = opid(args, options);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}
