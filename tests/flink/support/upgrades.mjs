// Upgrades at the edges of Flink's restore rules, with what Flink does.
//
// `from` is the route. Each of `after` is `[name, job, outcome]`: a pattern that Flink's refusal matches, or
// what the probes report once the job runs. `loses` marks a start with some state gone, `allow` is
// --allowNonRestoredState, and `undecided` an upgrade that `opid check` may leave open.

import { pinned } from "./sketch.mjs";

const s = { stateful: true };
const emitting = (records) => ({ meta: { probe: "emitting", records } });
const keyed = { meta: { probe: "keyed" } };
const wide = { parallelism: 2 };

const hooked = (hook) => ({ a: { meta: { probe: "hooked", hook } } });
const unaligned = { "execution.checkpointing.unaligned.enabled": "true" };

const [a, w] = [emitting(200), { meta: { probe: "counting" } }];
const source = { kind: "source" };
const keepsS = { received: { s: "s" } };
const MIXED = /mixed operator finished state/;
const WRONG_KEY_GROUP = /key group must belong to the backend/;
const TOO_WIDE = /maximum parallelism \(1\) of the restored state is lower/;
const NO_OPERATOR = /There is no operator for the state/;
const NOT_MAPPED = /Cannot map checkpoint\/savepoint state for operator/;

export const UPGRADES = [
  {
    name: "a finished chain",
    from: "savepoint",
    before: pinned(
      "a > m > x; b > s > y",
      { a: { meta: { probe: "finishing" } }, s },
      { meta: { finishedSubtasks: 1 } },
    ),
    after: [
      ["unchanged", pinned("a > m > x; b > s > y", { s }), keepsS],
      ["removed", pinned("b > s > y", { s }), { ...keepsS, loses: true }],
      ["split in two", pinned("a ~ m > x; b > s > y", { s }), keepsS],
      ["with a new vertex behind it", pinned("a > m > x; m ~ z; b > s > y", { s }), keepsS],
      [
        "with a new operator in it",
        pinned("a > m > n > x; b > s > y", { s }),
        { refusal: MIXED, allow: true },
      ],
      ["with a running operator in it", pinned("a > m > s > x; b > y", { s }), { refusal: MIXED }],
      [
        "behind a new source",
        pinned("n ~ m > x; b > s > y", { s }),
        { refusal: /predecessor not fully finished/ },
      ],
    ],
  },
  // With no max parallelism set, a vertex takes that of one of its operators, chosen by the hash codes of
  // their IDs. An operator with no entry has the default one. `n0` loses against `k`, and `n2` wins.
  {
    name: "keyed state with max parallelism 240",
    from: "savepoint",
    before: pinned("a # k ~ s > y", { a, k: { ...keyed, maxParallelism: 240 }, s }),
    after: [
      ["with the max parallelism unset", pinned("a # k ~ s > y", { a, k: keyed, s }), { counts: { k: 200 } }],
      [
        "chained to n0",
        pinned("a # k > n0 ~ s > y", { a, k: keyed, s }),
        { counts: { k: 200 }, undecided: true },
      ],
      [
        "chained to n2",
        pinned("a # k > n2 ~ s > y", { a, k: keyed, s }),
        { refusal: WRONG_KEY_GROUP, undecided: true },
      ],
      [
        "chained to n2, with the max parallelism set",
        pinned("a # k > n2 ~ s > y", { a, k: { ...keyed, maxParallelism: 240 }, s }),
        { counts: { k: 200 } },
      ],
      [
        "chained to an entry with 128, with the max parallelism set",
        pinned("a # k > s ~ y", { a, k: { ...keyed, maxParallelism: 240 }, s }),
        { refusal: /Max parallelism mismatch/ },
      ],
    ],
  },
  {
    name: "keyed state with max parallelism 64",
    from: "savepoint",
    before: pinned("a # k ~ y", { a, k: { ...keyed, maxParallelism: 64 } }),
    after: [
      [
        "chained to n2",
        pinned("a # k > n2 ~ y", { a, k: keyed }),
        { counts: { k: 96 }, loses: true, undecided: true },
      ],
    ],
  },
  {
    name: "stateless operators with max parallelism 1",
    from: "savepoint",
    before: pinned("a ~ s > m ~ n ~ y", { s: { ...s, maxParallelism: 1 }, n: { maxParallelism: 1 } }),
    after: [
      ["widened", pinned("a ~ s > m ~ n ~ y", { s, n: wide }), keepsS],
      [
        "widened, out of a chain that had state",
        pinned("a ~ s ~ m ~ n ~ y", { s, m: wide }),
        { refusal: TOO_WIDE },
      ],
    ],
  },
  {
    name: "a master hook",
    from: "savepoint",
    before: pinned("a > y", hooked("h")),
    after: [
      ["unchanged", pinned("a > y", hooked("h")), { received: { h: "h" }, undecided: true }],
      ["renamed", pinned("a > y", hooked("g")), { refusal: /not resumed by any hook/, undecided: true }],
      ["removed", pinned("a > y"), { received: {}, loses: true, undecided: true }],
    ],
  },
  {
    name: "records in flight",
    from: "checkpoint",
    // Nothing is flushed, so all 200 are in the producer's buffer.
    before: pinned(
      "a # w > y",
      { a, w },
      { meta: { config: { ...unaligned, "execution.buffer-timeout.interval": "1 h" } } },
    ),
    after: [
      ["unchanged", pinned("a # w > y", { w }), { counts: { w: 200 }, undecided: true }],
      ["rescaled", pinned("a # w > y", { w }, { parallelism: 2 }), { counts: { w: 200 }, undecided: true }],
      [
        "on an edge that is now chained",
        pinned("a > w > y", { w }),
        { counts: { w: 0 }, loses: true, undecided: true },
      ],
      [
        "from a stateless operator with a new uid",
        pinned("a # w > y", { a: { uid: "new" }, w }),
        { refusal: NOT_MAPPED },
      ],
    ],
  },
  {
    name: "high-availability recovery",
    from: "ha",
    before: pinned("a > m > s ~ y", { a: source, s }),
    after: [
      [
        "with a new operator",
        pinned("a > m > n > s ~ y", { a: source, s }),
        { received: { a: "a", s: "s" } },
      ],
      ["without a stateless operator", pinned("a > s ~ y", { a: source, s }), { refusal: NO_OPERATOR }],
      [
        "without a stateful operator",
        pinned("a > m ~ y", { a: source }),
        { refusal: NO_OPERATOR, allow: true },
      ],
      [
        "with another max parallelism",
        pinned("a > m > s ~ y", { a: source, s }, { maxParallelism: 240 }),
        { refusal: /maximum parallelism \(128\) with which the latest checkpoint/ },
      ],
      [
        "with another max parallelism on a stateless vertex",
        pinned("a > m > s ~ y", { a: source, s, y: { maxParallelism: 240 } }),
        { received: { a: "a", s: "s" } },
      ],
    ],
  },
];
