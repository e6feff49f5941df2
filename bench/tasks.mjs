// The features through the playground, on every shape of job at two sizes, each time on a page that is new.

import { readFileSync } from "node:fs";
import { withPlayground } from "../scripts/site.mjs";
import { chosen, SEARCHED } from "./calls.mjs";
import { inputsOf } from "./inputs.mjs";
import { SHAPES } from "./jobs.mjs";
import { duration, figure, ratio, table, worst } from "./measure.mjs";
import { choose, paste, watch } from "./page.mjs";

// A step gets the page, and the `fileOf` of `inputsOf`.
const pasting = (form) => async (page, fileOf) =>
  page.evaluate(paste, readFileSync(await fileOf(form), "utf8"));
const choosing = (form) => async (page, fileOf) => choose(page, await fileOf(form));
const pressing = (name) => (page) => page.getByRole("button", { name }).first().click();

const OPENED = "[data-testid=title]:not([data-before])";
const ENTRIES = "[data-testid=size]";
const open = pasting("job");
const compare = [open, pressing("Mark as deployed"), pasting("edited"), pressing("This is the new version")];
const importing = (form, more) => ({ steps: [pasting(form)], shows: OPENED, ...more });

/** The last of `steps` is timed, until the page `shows` its result. */
const TASKS = {
  IDs: importing("job"),
  "Import a stream plan": importing("plan"),
  "Import a compiled plan": importing("compiledPlan", { shapes: ["random"] }),
  "Import a REST plan": importing("restPlan", { sizes: SEARCHED }),
  "Read a savepoint": { steps: [open, choosing("metadata")], shows: ENTRIES },
  "Redraw a savepoint": { steps: [choosing("metadata")], shows: ENTRIES, sizes: SEARCHED },
  "`which`, with the job": { steps: [open, pasting("log")], shows: ".answers .description" },
  Check: { steps: compare, shows: OPENED },
  Fix: {
    steps: [...compare, pressing("Repair")],
    shows: "[data-testid=java]",
    shapes: Object.keys(SHAPES).filter((shape) => shape !== "all uids"),
  },
  Assemble: { steps: [pasting("design"), pressing(/^Build$/)], shows: ".files", sizes: [40, 400] },
  Execution: { steps: [open, pressing(/^Execution$/)], shows: "[data-testid=figures]" },
  "Export SVG": { steps: [open, pressing("Export"), pressing("SVG")], shows: "body" },
};

async function measure(page, { steps, shows }, fileOf) {
  await page.reload();
  await page.getByTestId("id").first().waitFor();
  for (const step of steps.slice(0, -1)) await step(page, fileOf);
  // Opening a job makes the screen anew, with a title that lacks this.
  await page.getByTestId("title").evaluate((title) => title.toggleAttribute("data-before"));
  return watch(page, () => steps.at(-1)(page, fileOf), shows);
}

export function tasks({ ask }) {
  return withPlayground(async (page) => {
    await page.addInitScript(() => localStorage.clear());
    const rows = [];
    for (const [name, task] of chosen(TASKS)) {
      const { sizes = [200, 2000], shapes = Object.keys(SHAPES) } = task;
      const runs = [];
      for (const shape of shapes) {
        const [small, large] = [
          await measure(page, task, inputsOf(shape, sizes[0], ask)),
          await measure(page, task, inputsOf(shape, sizes[1], ask)),
        ];
        runs.push({ shape, small, large });
        console.error(`${name}, ${shape}: ${duration(small.time)} to ${duration(large.time)}`);
      }
      const most = (value) => Math.max(...runs.map(value));
      const { shape, small, large } = worst(runs, ({ large }) => large.time);
      rows.push([
        name,
        sizes.map(figure).join(" and "),
        runs.length > 1 ? shape : "",
        duration(small.time),
        duration(large.time),
        ratio(most(({ small, large }) => large.time / small.time)),
        duration(most(({ large }) => large.longestFrame)),
      ]);
    }
    return table(
      ["Playground", "Nodes", "Slowest shape", "Small", "Large", "Growth of time", "Longest frame"],
      rows,
    );
  });
}
