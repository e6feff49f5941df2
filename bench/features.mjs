// Every feature, through the npm package and the CLI, on every shape of job at two sizes.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import * as opid from "flink-opid";
import { inputsOf } from "./inputs.mjs";
import { SHAPES } from "./jobs.mjs";
import { duration, fastest, figure, judged, ratio, table } from "./measure.mjs";
import { CLI, instantiate, peakOf } from "./subjects.mjs";

const LARGE = [1000, 10_000];
const SEARCHED = [20, 200];

const importing = (form, more) => ({
  forms: [form],
  call: (api, text) => api.importJob(text),
  args: (file) => ["convert", file, "--to=job"],
  ...more,
});
const upgrading = (command, method) => ({
  forms: ["edited", "job"],
  call: (api, job, before) => api[method](job, { before }),
  args: (job, before) => [command, job, "--before", before],
});
const exporting = (format) => ({
  forms: ["job"],
  call: (api, job) => api.exportJob(job, format),
  args: (job) => ["convert", job, `--to=${format}`],
});

/** `call` gets the content of each of `forms`, and `args` its path. A search is bounded rather than linear. */
const FEATURES = {
  IDs: { forms: ["job"], call: (api, job) => api.analyze(job), args: (job) => ["ids", job, "--json"] },
  Explanation: {
    forms: ["job"],
    call: (api, job) => api.explain(job),
    args: (job) => ["ids", job, "--explain", JSON.parse(readFileSync(job)).nodes.at(-1).id],
  },
  "Import a stream plan": importing("plan", { sizes: [200, 2000] }),
  "Import a compiled plan": importing("compiledPlan", { shapes: ["random"] }),
  "Import a REST plan": importing("restPlan", { sizes: SEARCHED }),
  "Read a savepoint": {
    forms: ["metadata"],
    call: (api, bytes) => api.readSavepoint(bytes),
    args: (file) => ["savepoint", file, "--json"],
  },
  "Redraw a savepoint": {
    forms: ["metadata"],
    call: (api, bytes) => api.drawSavepoint(api.readSavepoint(bytes)),
    args: (file) => ["savepoint", file, "--draw"],
    sizes: SEARCHED,
  },
  "`which`, with the job": {
    forms: ["log", "job"],
    call: (api, text, job) => api.which(text, { job }),
    args: (log, job) => ["which", readFileSync(log, "utf8"), "--job", job],
  },
  Check: upgrading("check", "checkRestore"),
  Fix: { ...upgrading("fix", "fixRestore"), sizes: [100, 1000] },
  Execution: {
    forms: ["job"],
    call: (api, job) => api.execution(job),
    args: (job) => ["execution", job, "--json"],
  },
  "Export SVG": exporting("svg"),
  "Export Mermaid": exporting("mermaid"),
  "Export DOT": exporting("dot"),
};

function content(form, file) {
  if (form === "metadata") return readFileSync(file);
  const text = readFileSync(file, "utf8");
  return form === "job" || form === "edited" ? JSON.parse(text) : text;
}

/** The `time` and the `memory` of a feature through each interface. */
async function measure({ forms, call, args }, fileOf) {
  const files = [];
  for (const form of forms) files.push(await fileOf(form));
  const [values, words] = [files.map((file, index) => content(forms[index], file)), args(...files)];
  const fresh = await instantiate("package");
  call(fresh.api, ...values);
  // Exit code 2 is input that could not be used.
  const run = () =>
    assert.notEqual(spawnSync(CLI, words, { stdio: "ignore" }).status ?? 2, 2, words.join(" "));
  return {
    package: { time: fastest(() => call(opid, ...values)), memory: fresh.memory.buffer.byteLength },
    CLI: { time: fastest(run), memory: peakOf([CLI, ...words]) },
  };
}

const worst = (items, badness) => items.reduce((a, b) => (badness(b) > badness(a) ? b : a));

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
  const inputs = new Map();
  const filesOf = (shape, size) => {
    const key = `${shape}/${size}`;
    return inputs.get(key) ?? inputs.set(key, inputsOf(shape, size, ask)).get(key);
  };
  const rows = { package: [], CLI: [] };
  for (const [name, feature] of Object.entries(FEATURES)) {
    if (!new RegExp(process.env.FEATURES ?? "").test(name)) continue;
    const { sizes = LARGE, shapes = Object.keys(SHAPES) } = feature;
    const runs = [];
    for (const shape of shapes) {
      const [small, large] = [
        await measure(feature, filesOf(shape, sizes[0])),
        await measure(feature, filesOf(shape, sizes[1])),
      ];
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

/** Whether the module's memory is the same after 10,000 calls as after 100. */
export async function memory({ ask }) {
  const fileOf = inputsOf("random", 20, ask);
  const [{ api, memory }, calls] = [await instantiate("package"), []];
  for (const { forms, call } of Object.values(FEATURES)) {
    const values = [];
    for (const form of forms) values.push(content(form, await fileOf(form)));
    calls.push(() => call(api, ...values));
  }
  calls.push(() => assert.throws(() => api.importJob("not a plan")));
  const after = (times) => {
    for (let index = 0; index < times; index++) calls[index % calls.length]();
    return memory.buffer.byteLength;
  };
  const [early, late] = [after(100), after(9900)];
  const size = (bytes) => `${figure(bytes / 1e6)} MB`;
  return `The module has ${size(early)} of memory after 100 calls, and ${judged(size(late), late === early)} after 10,000.`;
}
