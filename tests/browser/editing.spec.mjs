import { expect, flink, test } from "./playground.mjs";

test("a job drawn with the mouse shows Flink's IDs after each edit", async ({ app }) => {
  await app.choose("Jobs", "New job");
  for (const [column, kind] of ["Source", "Map", "Aggregate", "Sink"].entries()) {
    await app.drag(app.button(kind), [150 + column * 260, 400]);
  }
  await app.connect("source", "map");
  await app.connect("map", "aggregate");
  await app.drag(app.node("aggregate").getByLabel("Output"), app.node("sink"));
  await app.selectEdge("map", "aggregate");
  await app.field("Partitioning").selectOption("keyBy");
  await app.expectIds(flink.drawn.ids);
  await app.expectParts("chain", { source: "Chain 1 · 2 operators", aggregate: "Chain 2 · 2 operators" });

  await app.drag(app.button("Filter"), app.edge("source", "map"));
  await app.expectIds(flink.filtered.ids);
  await app.expectParts("mark", { map: "ID changed", aggregate: "ID changed", sink: "ID changed" });

  await app.node("sink").click();
  await app.field("Parallelism").fill("1");
  await app.expectIds(flink.narrowed.ids);
  await app.expectParts("mark", { aggregate: "ID changed", sink: "ID changed" });
  await expect(app.inspector).toContainText(flink.filtered.ids.sink);
  await expect(app.edge("aggregate", "sink")).toHaveText("rebalance");
});

test("a job can be built from the palette with the keyboard", async ({ app }) => {
  await app.choose("Jobs", "New job");
  for (const kind of ["Source", "Map", "Aggregate", "Sink"]) await app.button(kind).press("Enter");
  await app.edge("map", "aggregate").press("Enter");
  await app.field("Partitioning").selectOption("keyBy");
  await app.expectIds(flink.drawn.ids);
});

test("each setting gives Flink's IDs, and undo takes it back", async ({ app, page }) => {
  await app.paste(flink.drawn.job);
  const edits = {
    unicode: ["aggregate", () => app.field("uid").pressSequentially("订单汇总 🧮")],
    "new-chain": ["map", () => app.field("Chaining").selectOption("startNewChain")],
    committing: ["sink", () => app.field("Kind").selectOption("Committing sink")],
    "own-group": [
      "sink",
      async () => {
        await page.getByText("More settings").click();
        await app.field("Slot sharing group").fill("io");
      },
    ],
    unchained: [null, () => app.field("Chain operators").uncheck()],
  };
  for (const [name, [node, edit]] of Object.entries(edits)) {
    await (node ? app.node(node) : app.button("Back to the job’s settings")).click();
    await edit();
    await app.expectIds(flink[name].ids);
    await page.keyboard.press("ControlOrMeta+z");
    await app.expectIds(flink.drawn.ids);
  }
  await expect(app.button("Undo")).toBeDisabled();
  await app.button("Redo").click();
  await app.expectIds(flink.unchained.ids);
});

test("a committer's ID is shown and can be copied", async ({ app }) => {
  await app.paste(flink.committing.job);
  await app.node("sink").click();
  await app.button("Copy: ID of the committer").click();
  expect(await app.clipboard()).toBe(flink.committing.operators.find(({ role }) => role === "committer").id);
});

test("deleting a node joins its neighbours, and deleting an edge withholds IDs", async ({ app, page }) => {
  await app.paste(flink.filtered.job);
  await app.node("filter").click();
  await page.keyboard.press("Delete");
  await app.expectIds(flink.drawn.ids);

  await app.selectEdge("map", "aggregate");
  await page.keyboard.press("Backspace");
  await expect(app.node("aggregate")).toContainText("No ID");
  await expect(app.node("aggregate").getByTestId("mark")).toHaveText("error");
});

test("an edge can be moved to another node", async ({ app, page }) => {
  await app.paste(flink.filtered.job);
  await app.selectEdge("map", "aggregate");
  await app.drag(page.locator(".svelte-flow__edgeupdater-source"), app.node("source").getByLabel("Output"));
  await expect(app.edge("source", "aggregate")).toHaveText("keyBy");
  await expect(app.edge("map", "aggregate")).toHaveCount(0);
});

test("a drag is one step, and keeps the marks of the last edit", async ({ app }) => {
  await app.paste(flink.filtered.job);
  await app.node("sink").click();
  await app.field("Parallelism").fill("1");
  const before = await app.node("map").boundingBox();
  await app.drag(app.node("map"), [500, 650]);
  expect((await app.node("map").boundingBox()).y).toBeGreaterThan(before.y + 50);
  await app.expectParts("mark", { aggregate: "ID changed", sink: "ID changed" });
  await app.button("Undo").click();
  expect(await app.node("map").boundingBox()).toEqual(before);
  await app.expectIds(flink.narrowed.ids);
});

test("declaring a source earlier trades the sources' IDs", async ({ app }) => {
  await app.choose("Jobs", "Sources are swapped");
  await app.expectIds(flink["orders-first"].ids);
  await app.node("refunds").click();
  await app.button("Declare earlier").click();
  await app.expectIds(flink["refunds-first"].ids);
});

test("a problem is listed, and fixed with a click", async ({ app }) => {
  await app.paste(flink.narrowed.job);
  await app.selectEdge("aggregate", "sink");
  await app.field("Partitioning").selectOption("forward");
  await app.openTab("Problems");
  await expect(app.drawer).toContainText("parallelism goes from 4 to 1");
  await app.button("Fix").click();
  await app.expectIds(flink.narrowed.ids);
});

test("a number that is none is not applied", async ({ app }) => {
  await app.paste(flink.filtered.job);
  await app.node("sink").click();
  await app.field("Parallelism").fill("1.5");
  await expect(app.inspector).toContainText("Not applied");
  await app.expectIds(flink.filtered.ids);
  await app.field("Parallelism").fill("１");
  await app.expectIds(flink.narrowed.ids);
});

test("an edit keeps what an import knows, but a copy takes nothing that fixes an ID", async ({
  app,
  page,
}) => {
  const known = {
    uid: "a",
    operatorName: "Old",
    observedId: flink.drawn.ids.map,
    description: "d",
    meta: [1],
  };
  const nodes = flink.drawn.job.nodes.map((node) => (node.id === "map" ? { ...node, ...known } : node));
  await app.paste({ ...flink.drawn.job, nodes });
  await app.node("map").click();
  await app.field("Name").fill("New");
  await app.node("map").click();
  await page.keyboard.press("ControlOrMeta+d");

  const saved = JSON.parse(await app.exported("Save as a file")).nodes;
  const kept = { kind: "operator", description: "d", meta: [1], position: expect.anything() };
  expect(saved[1]).toEqual({ ...kept, id: "map", name: "New", uid: "a", observedId: known.observedId });
  expect(saved.at(-1)).toEqual({ ...kept, id: "map-2", name: "New copy" });
});

test("2,000 nodes are painted as an overview, from which search leads to a card", async ({ app, page }) => {
  const nodes = Array.from({ length: 2000 }, (_, n) => ({
    id: `n${n}`,
    kind: n % 40 ? "operator" : "source",
  }));
  const edges = nodes.flatMap(({ id }, n) => (n % 40 ? { from: `n${n - 1}`, to: id } : []));
  await app.paste({ format: 1, flink: "2.3", parallelism: 1, nodes, edges });
  await expect(page.locator("[data-overview=true]")).toBeVisible();
  await expect(app.cards).toHaveCount(0);

  await app.openTab("Operators");
  await page.getByRole("searchbox").fill("N1234");
  await app.button("n1234").click();
  await expect(app.node("n1234")).toBeInViewport();
  await expect.poll(() => app.cards.count()).toBeLessThan(50);
  await page.getByTestId("minimap").click({ position: { x: 40, y: 12 } });
  await expect(app.node("n1234")).toHaveCount(0);
});

test("pasted nodes keep their uids only in a job that lacks them", async ({ app, page }) => {
  await app.paste(flink.unicode.job);
  await app.node("source").click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.press("ControlOrMeta+c");
  await page.keyboard.press("ControlOrMeta+v");
  await expect(app.node("aggregate-2")).toContainText("no uid");

  await app.choose("Jobs", "New job");
  await app.field("Parallelism").blur();
  await page.keyboard.press("ControlOrMeta+v");
  await app.expectIds(flink.unicode.ids);
});

test("the JSON pane and the canvas follow each other", async ({ app, page }) => {
  await app.paste(flink.filtered.job);
  await app.openTab("JSON");
  const pane = page.getByLabel("Job document");
  await pane.fill("{");
  await expect(app.drawer).toContainText("Not applied");
  await pane.fill(JSON.stringify(flink.drawn.job));
  await app.expectIds(flink.drawn.ids);
  await app.node("map").click();
  await app.field("uid").fill("parse");
  await expect(pane).toHaveValue(/"uid": "parse"/);
});

test("nodes are connected with the keyboard", async ({ app, page }) => {
  const { job, ids } = flink.waiting;
  await app.paste({ ...job, edges: job.edges.filter(({ to }) => to !== "clean") });
  await app.node("clean").press("Enter");
  await app.button("Add an input").press("Enter");
  for (const key of ["ArrowDown", "ArrowDown", "Tab", "Enter"]) await page.keyboard.press(key);
  await app.expectIds(ids);
});

test("several nodes are selected with the mouse", async ({ app, page }) => {
  await app.node("payments").click();
  await app.node("rules").click({ modifiers: ["ControlOrMeta"] });
  await expect(app.inspector).toContainText("2 nodes");
  await page.keyboard.down("Shift");
  await app.drag([30, 200], [1080, 780]);
  await page.keyboard.up("Shift");
  await expect(app.inspector).toContainText("7 nodes");
});

test("beside a source with 500 sinks, only the cards in sight are filled in", async ({ app, page }) => {
  const sinks = Array.from({ length: 500 }, (_, index) => ({ id: `out${index}`, kind: "sink" }));
  const edges = sinks.map(({ id }) => ({ from: "fan", to: id }));
  await app.paste({
    format: 1,
    flink: "2.3",
    parallelism: 1,
    nodes: [{ id: "fan", kind: "source" }, ...sinks],
    edges,
  });
  await app.openTab("Operators");
  await app.button("Source: fan").click();
  await expect(app.node("fan").getByTestId("id")).toBeVisible();
  await expect.poll(() => page.getByTestId("id").count()).toBeLessThan(50);
});
