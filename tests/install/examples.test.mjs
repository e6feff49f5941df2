// The editors in examples/, with the real libraries and their types, worked with the mouse.

import { before, test } from "node:test";
import { expect, flink, Project } from "./support.mjs";

const project = new Project("examples");

before(() => {
  project.install();
  project.run("npm run build");
});

/** The IDs on the canvas, from top to bottom. */
async function shownIds(page) {
  const shown = await page.getByText(/^[0-9a-f]{32}$/).all();
  const placed = await Promise.all(shown.map(async (id) => [await id.boundingBox(), await id.textContent()]));
  return placed.sort(([a], [b]) => a.y - b.y).map(([, id]) => id);
}

const expectIds = (page, ids) => expect.poll(() => shownIds(page)).toEqual(ids);

async function centre(element) {
  const { x, y, width, height } = await element.boundingBox();
  return [x + width / 2, y + height / 2];
}

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 8 });
  // LogicFlow looks for the target in the next frame.
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.mouse.up();
}

test("React Flow", () =>
  project.visit("dist", "react-flow/", async (page) => {
    await expectIds(page, flink.drawn.ids);
    await page.getByPlaceholder("uid").nth(2).fill("订单汇总 🧮");
    await expectIds(page, flink.unicode.ids);

    await page.mouse.click(...(await centre(page.locator('.react-flow__edge[data-id="e3"]'))));
    await page.keyboard.press("Backspace");
    await expect(page.locator('[data-id="sink"]')).toContainText("no ID yet");
    const handle = (node, side) => centre(page.locator(`[data-nodeid="${node}"][data-handlepos="${side}"]`));
    await drag(page, await handle("aggregate", "bottom"), await handle("sink", "top"));
    await expectIds(page, flink.unicode.ids);
  }));

test("X6", () =>
  project.visit("dist", "x6/", async (page) => {
    const port = (node, id) => centre(page.locator(`[data-cell-id="${node}"] [port="${id}"]`));
    await expectIds(page, flink.drawn.ids);

    // A filter between the source and the map.
    await page.getByRole("button").click();
    const [[x, top], [, bottom]] = [await port("source", "out"), await port("map", "in")];
    await page.mouse.dblclick(x, (top + bottom) / 2);
    await drag(page, await port("source", "out"), await port("operator4", "in"));
    await drag(page, await port("operator4", "out"), await port("map", "in"));
    await expectIds(page, flink.filtered.ids);

    // With two consumers of the source, their order decides IDs.
    await page.getByRole("button").click();
    await drag(page, await port("source", "out"), await port("operator5", "in"));
    await expect.poll(() => shownIds(page)).toHaveLength(6);
    const forked = await shownIds(page);
    await page.locator('[data-cell-id="operator4"]').click();
    await expect(page.locator(".x6-cell").last()).toHaveAttribute("data-cell-id", "operator4");
    await expectIds(page, forked);
  }));

test("LogicFlow", () =>
  project.visit("dist", "logicflow/", async (page) => {
    await expectIds(page, flink.drawn.ids);
    const [[x, aggregate], [, sink]] = await Promise.all(
      [2, 3].map((nth) => centre(page.locator(".lf-node .lf-basic-shape").nth(nth))),
    );
    await page.mouse.click(x, (aggregate + sink) / 2);
    await page.keyboard.press("Backspace");
    await expect(page.getByText("no ID yet").first()).toBeVisible();
    await page.mouse.click(x, aggregate);
    await drag(page, await centre(page.locator(".lf-node-anchor").nth(2)), [x, sink - 26]);
    await expectIds(page, flink.drawn.ids);
  }));
