// Each feature as a call of the npm package and as a command.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

export const LARGE = [1000, 10_000];
export const SEARCHED = [20, 200];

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
export const FEATURES = {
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
  Fix: { ...upgrading("fix", "fixRestore"), sizes: [200, 2000] },
  Assemble: {
    module: "assemble",
    forms: ["design"],
    call: (api, job) => assert.notEqual(api.assemble(job).files.length, 0),
    args: (job) => ["assemble", job, "--out", `${job}-project`],
    sizes: [40, 400],
  },
  "Export tables": {
    module: "assemble",
    forms: ["job"],
    call: (api, job) => api.exportTables([{ id: "job", job }]),
    args: (job) => ["convert", job, "--to=mysql"],
  },
  "Import tables": {
    module: "assemble",
    forms: ["rows"],
    call: (api, text) => api.importTables([text]),
    args: (rows) => ["convert", rows, "--to=job"],
  },
  Execution: {
    forms: ["job"],
    call: (api, job) => api.execution(job),
    args: (job) => ["execution", job, "--json"],
  },
  "Export SVG": exporting("svg"),
  "Export Mermaid": exporting("mermaid"),
  "Export DOT": exporting("dot"),
};

export function content(form, file) {
  if (form === "metadata") return readFileSync(file);
  const text = readFileSync(file, "utf8");
  return ["job", "edited", "design"].includes(form) ? JSON.parse(text) : text;
}

/** The entries of a table of features whose names match $FEATURES. */
export const chosen = (features) =>
  Object.entries(features).filter(([name]) => new RegExp(process.env.FEATURES ?? "").test(name));
