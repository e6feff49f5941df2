// The playground in Chromium: the main thread's time for an edit and for an import, and the size of the first load.

import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { analyze } from "flink-opid";
import { withPlayground } from "../scripts/site.mjs";
import { scratch } from "../tests/flink/support/scratch.mjs";
import { duration, figure, judged, median, race, table } from "./measure.mjs";
import { SHAPES } from "./metadata.mjs";
import { choose, paste, watch } from "./page.mjs";

const GOALS = { 200: 16, 2000: 50 };
const EDITS = 31;

/** Pipelines of 20 operators in chains of five, side by side, which fill the screen with cards. */
function pipelines(size) {
  const kind = (n) => (n % 20 === 0 ? "source" : n % 20 === 19 ? "sink" : "operator");
  const nodes = Array.from({ length: size }, (_, n) => ({ id: `n${n}`, kind: kind(n) }));
  const edges = nodes.flatMap(({ id }, n) =>
    n % 20 === 0 ? [] : { from: `n${n - 1}`, to: id, partitioning: n % 5 === 0 ? "hash" : "auto" },
  );
  const job = { format: 1, flink: "2.3", parallelism: 4, nodes, edges };
  const [chained, unchained] = [true, false].map((chaining) => analyze({ ...job, chaining }).operators);
  assert.ok(chained.every(({ id }, index) => id !== unchained[index].id));
  return job;
}

/** The main thread's CPU time from the start of `act`, which runs in the page, to the end of the next frame. */
async function untilPainted(devtools, act, argument) {
  const busy = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "TaskDuration").value * 1000;
  };
  const before = await busy();
  // Playwright's own way into the page would add a millisecond or two of script.
  const frame = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))";
  const expression = `(${act})(${JSON.stringify(argument)}), ${frame}`;
  assert.ifError(
    (await devtools.send("Runtime.evaluate", { expression, awaitPromise: true })).exceptionDetails,
  );
  return (await busy()) - before;
}

const toggleChaining = () => document.querySelector("aside input[type=checkbox]").click();

async function firstLoad(page) {
  const [address, responses] = [page.url(), []];
  // A late response to the page that is open now could no longer be read.
  await page.goto("about:blank");
  page.on("response", (response) => responses.push(response));
  await page.goto(address, { waitUntil: "networkidle" });
  // On a busy machine the network falls idle before the cards are there to ask for their fonts.
  await page.getByTestId("id").first().waitFor();
  await page.evaluate(async () => void (await document.fonts.ready));
  const bodies = await Promise.all(responses.map((response) => response.body()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
}

/** The longest time between two frames, from choosing the file until its entries are listed. */
async function longestPause(page, file) {
  await page.getByRole("button", { name: "Jobs" }).click();
  await page.getByRole("button", { name: "New job" }).click();
  return (await watch(page, () => choose(page, file), "[data-testid=size]")).longestFrame;
}

export async function playground({ ask }) {
  const file = await ask("Bulky.save", { ...SHAPES["Inline state"], folder: scratch() });
  return withPlayground(async (page) => {
    const devtools = await page.context().newCDPSession(page);
    await devtools.send("Network.enable");
    await devtools.send("Network.setCacheDisabled", { cacheDisabled: true });
    const bytes = await firstLoad(page);
    const rows = [
      ["First load, after gzip", judged(`${figure(bytes / 1000)} kB`, bytes <= 450_000), "450 kB"],
    ];
    await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
    const press = (name) => page.getByRole("button", { name }).first().click();

    for (const [size, goal] of Object.entries(GOALS)) {
      const nodes = `${figure(Number(size))} nodes`;
      const measureEdit = async (zoom) => {
        const [time] = await race(async () => {
          const times = [];
          while (times.length < EDITS) times.push(await untilPainted(devtools, toggleChaining));
          return median(times);
        });
        rows.push([
          `An edit that changes every ID, ${nodes}, ${zoom}`,
          judged(duration(time), time <= goal),
          duration(goal),
        ]);
      };
      const text = JSON.stringify(pipelines(Number(size)));
      rows.push([`Importing ${nodes}`, duration(await untilPainted(devtools, paste, text)), ""]);
      await measureEdit("all in sight");

      await press(/^Operators/);
      await page.getByRole("searchbox").fill("n110");
      await press("n110");
      await press("Close the drawer");
      await press("Back to the job’s settings");
      await page.getByText("100%").waitFor();
      await measureEdit("at full size");
    }
    const opening = `The longest frame while a \`_metadata\` of ${figure(statSync(file).size / 1e6)} MB is opened`;
    rows.push([opening, duration(await longestPause(page, file)), ""]);
    return table(["In the playground", "Measured", "Goal"], rows);
  });
}
