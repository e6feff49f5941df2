import { randomJobs } from "../tests/flink/support/random-jobs.mjs";

/** The release that the benchmarks run beside. */
export const RELEASE = "2.3";

/** A random job with forks, unions and every kind of node, and with no hints. `uids` is a share of its nodes. */
export function jobOf(size, { uids = 0, seed = "bench" } = {}) {
  const [{ nodes, edges }] = randomJobs(RELEASE, { seed, count: 1, sizes: [size], uids, hints: 0 });
  return { format: 1, flink: RELEASE, parallelism: 2, nodes, edges };
}
