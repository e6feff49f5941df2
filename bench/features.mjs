// Every feature, through the npm package and the CLI, on every shape of job at two sizes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as opid from "flink-opid";
import * as assembler from "flink-opid/assemble";
import { chosen, content, FEATURES, LARGE, SEARCHED } from "./calls.mjs";
import { inputsOf } from "./inputs.mjs";
import { SHAPES } from "./jobs.mjs";
import { duration, fastest, figure, judged, ratio, table, worst } from "./measure.mjs";
import { CLI, instantiate, peakOf } from "./subjects.mjs";

/** For each interface, a way to `run` a feature on one input, and the `memory` that it takes. */
async function prepare({ module = "package", forms, call, args }, fileOf) {
  const files = [];
  for (const form of forms) files.push(await fileOf(form));
  const [values, words] = [files.map((file, index) => content(forms[index], file)), args(...files)];
  const fresh = await instantiate(module);
  const api = module === "package" ? opid : assembler;
  call(fresh.api, ...values);
  // Exit code 2 is input that could not be used.
  const run = () =>
    assert.notEqual(spawnSync(CLI, words, { stdio: "ignore" }).status ?? 2, 2, words.join(" "));
  return {
    package: { run: () => call(api, ...values), memory: fresh.memory.buffer.byteLength },
    CLI: { run, memory: peakOf([CLI, ...words]) },
  };
}

/** Gives both their `time`. The fastest of many short calls would be one that the garbage collector has spared. */
function time(small, large, callsInARow) {
  const times = fastest(() => {
    for (let left = callsInARow; left > 0; left--) small.run();
  }, large.run);
  [small.time, large.time] = [times[0] / callsInARow, times[1]];
}

/** `runs` has a `shape` with its `small` and `large` measurement. */
function cells(runs, isLinear) {
  const growth = (what) => {
    const factor = ({ small, large }) => large[what] / small[what];
    const most = factor(worst(runs, factor));
    return judged(ratio(most), !isLinear || most <= 12);
  };
  const { shape, small, large } = worst(runs, ({ large }) => large.time);
  return [
    runs.length > 1 ? shape : "",
    duration(small.time),
    duration(large.time),
    growth("time"),
    growth("memory"),
  ];
}

export async function features({ ask }) {
  const rows = { package: [], CLI: [] };
  for (const [name, feature] of chosen(FEATURES)) {
    const { sizes = LARGE, shapes = Object.keys(SHAPES) } = feature;
    const runs = [];
    for (const shape of shapes) {
      const [small, large] = [
        await prepare(feature, inputsOf(shape, sizes[0], ask)),
        await prepare(feature, inputsOf(shape, sizes[1], ask)),
      ];
      time(small.package, large.package, sizes === SEARCHED ? 1 : 10);
      time(small.CLI, large.CLI, 1);
      runs.push({ shape, small, large });
      console.error(
        `${name}, ${shape}:`,
        Object.keys(rows)
          .map((via) => `${duration(small[via].time)} to ${duration(large[via].time)} (${via})`)
          .join(", "),
      );
    }
    for (const via of Object.keys(rows)) {
      const own = runs.map(({ shape, small, large }) => ({ shape, small: small[via], large: large[via] }));
      rows[via].push([name, sizes.map(figure).join(" and "), ...cells(own, sizes !== SEARCHED)]);
    }
  }
  const header = (via) => [
    via,
    "Nodes",
    "Slowest shape",
    "Small",
    "Large",
    "Growth of time",
    "Growth of memory",
  ];
  return `${table(header("npm package"), rows.package)}\n\n${table(header("CLI"), rows.CLI)}`;
}

/** Whether a module's memory is the same after 10,000 calls as after 100. */
async function memoryOf(name, fileOf) {
  const [{ api, memory }, calls] = [await instantiate(name), []];
  for (const { module = "package", forms, call } of Object.values(FEATURES)) {
    if (module !== name) continue;
    const values = [];
    for (const form of forms) values.push(content(form, await fileOf(form)));
    calls.push(() => call(api, ...values));
  }
  calls.push(() => assert.throws(() => (api.analyze ?? api.assemble)({ format: 1, nodes: "none" })));
  const after = (times) => {
    for (let index = 0; index < times; index++) calls[index % calls.length]();
    return memory.buffer.byteLength;
  };
  const [early, late] = [after(100), after(9900)];
  const size = (bytes) => `${figure(bytes / 1e6)} MB`;
  return [size(early), judged(size(late), late === early)];
}

export async function memory({ ask }) {
  const fileOf = inputsOf("random", 20, ask);
  return table(
    ["Module", "After 100 calls", "After 10,000"],
    [
      ["`flink-opid`", ...(await memoryOf("package", fileOf))],
      ["`flink-opid/assemble`", ...(await memoryOf("assemble", fileOf))],
    ],
  );
}
