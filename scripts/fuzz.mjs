// @ts-check
// `npm run fuzz [-- TARGET…]`: fuzzes all or the named parsers, each for the time in FUZZ_SECONDS or ten minutes.

import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { cache, root, run } from "./tools.mjs";

/** @type {Record<string, string[]>} The folders that each target starts from. */
const SEEDS = {
  metadata: ["tests/data/savepoints"],
  plan: ["tests/data/plans", "tests/data/upgrades", "examples/jobs"],
  rest: ["tests/data/plans"],
  expression: [".fuzz/seeds/expression"],
  tables: [".fuzz/seeds/tables"],
};

const fuzzer = join(cache, "cargo-fuzz/bin/cargo-fuzz");
if (!existsSync(fuzzer))
  run("cargo", ["install", "cargo-fuzz", "--locked", "--debug", "--root", join(cache, "cargo-fuzz")]);

const limits = [`-max_total_time=${process.env.FUZZ_SECONDS ?? 600}`, "-max_len=16384", "-timeout=10"];
for (const target of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SEEDS)) {
  const corpus = join(root, ".fuzz/corpus", target);
  mkdirSync(corpus, { recursive: true });
  // The crate has no unsafe code, and with no sanitizer it builds on stable Rust.
  run(fuzzer, [
    "run",
    "--fuzz-dir=.fuzz",
    "--sanitizer=none",
    target,
    corpus,
    ...(SEEDS[target] ?? []),
    "--",
    ...limits,
  ]);
}
