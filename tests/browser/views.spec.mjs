import { expect, flink, test } from "./playground.mjs";

const { job, running, vertices } = flink.rescaled;

test("the JobGraph has Flink's vertices, and the selection is kept in every view", async ({ app, page }) => {
  await app.paste(flink.drawn.job);
  await app.node("sink").click();
  await app.button("Job").click();
  await expect(app.cards).toHaveCount(flink.drawn.vertices.length);
  for (const { name, id } of flink.drawn.vertices) {
    await expect(app.cards.filter({ hasText: name })).toContainText(id);
  }
  const selected = page.locator(".svelte-flow__node.selected");
  await expect(selected).toContainText(flink.drawn.ids.aggregate);

  await app.button("map").click();
  await app.button("Execution").click();
  await expect(selected).toContainText("Source: source -> map");
  await app.button("Slots").click();
  await expect(page.getByTestId("slot").getByRole("button", { pressed: true })).toHaveText(
    Array(4).fill(/source -> map/),
  );
  await app.button("Stream").click();
  await expect(selected).toHaveAttribute("data-id", "map");
});

test("the ExecutionGraph has Flink's subtasks, key groups and channels", async ({ app, page }) => {
  await app.paste(job);
  await app.button("Execution").click();
  await expect(page.getByTestId("subtask")).toHaveCount(running.subtaskCount);
  const { subtasks } = running.vertices[flink.rescaled.ids.aggregate];
  await expect(app.cards.filter({ hasText: "aggregate" }).getByTestId("subtask")).toContainText(
    subtasks.map(({ keyGroups }) => `key groups ${keyGroups.join("–")}`),
  );

  const width = (read) => {
    const [, first, last] = /\[(\d+)\.\.(\d+)\]/.exec(read);
    return last - first + 1;
  };
  const channels = vertices
    .slice(1)
    .map(({ id }) => running.vertices[id].subtasks.reduce((sum, { reads }) => sum + width(reads[0]), 0));
  const lines = (paths) => paths.map((path) => path.getAttribute("d").split("M").length - 1);
  expect(await page.locator("path.channels").evaluateAll(lines)).toEqual(channels);
});

test("the physical graph has the slots that Flink uses, on enough TaskManagers", async ({ app, page }) => {
  await app.paste(job);
  await app.button("Slots").click();
  await expect(page.getByTestId("slot")).toHaveCount(running.slotCount);
  await expect(page.getByText("One possible placement")).toBeVisible();
  await page.getByLabel("Slots in each").fill("3");
  await expect(page.getByRole("region", { name: "TaskManager" })).toHaveCount(
    Math.ceil(running.slotCount / 3),
  );
});

test("wide vertices are summarised", async ({ app, page }) => {
  await app.paste({ ...flink.drawn.job, parallelism: 32768 });
  await app.button("Execution").click();
  await expect(page.getByTestId("figures")).toContainText("1,073,741,824 channels");
  await expect(app.cards).toContainText(Array(2).fill("and 32,760 more subtasks"));
  await app.button("Slots").click();
  await expect(page.getByText("32,704 more slots are not listed")).toBeVisible();
});

test("an edge says why it is not chained, in the JobGraph too", async ({ app, page }) => {
  await app.paste(flink.narrowed.job);
  await app.button("Job").click();
  await page.getByText("REBALANCE").click();
  const why = app.inspector.getByRole("region", { name: "Why not chained?" });
  await expect(why).toContainText("Parallelism goes from 4 to 1");
  await app.button("Stream").click();
  await app.selectEdge("map", "aggregate");
  await expect(why).toContainText("HASH");
});

test("“Why this ID?” ends in Flink's ID, and foretells what an edit changes", async ({ app }) => {
  await app.paste(flink.drawn.job);
  await app.node("map").click();
  await app.button("Why this ID?").click();
  await expect(app.inspector).toContainText(flink.drawn.ids.source);
  await expect(app.inspector.getByTestId("hash").last()).toHaveText(flink.drawn.ids.map);

  const changed = Object.keys(flink.drawn.ids).filter(
    (node) => flink.drawn.ids[node] !== flink["new-chain"].ids[node],
  );
  const foretold = app.inspector.getByRole("listitem").filter({ hasText: "Start a new chain" });
  await expect(foretold.getByRole("button")).toHaveText(changed);
});

test("the stepper puts back an operator whose input is not ready", async ({ app, page }) => {
  const { ids } = flink.waiting;
  await app.choose("Jobs", "An operator waits for its input");
  await app.openTab("Traversal");
  const queue = page.getByTestId("queued");
  await expect(queue).toHaveText(["Source: users", "Source: clicks"]);
  await app.expectIds({});

  await app.button("Step forward").click({ clickCount: 2 });
  await expect(queue).toHaveText(["join", "clean"]);
  await app.button("Step forward").click();
  await expect(app.node("join").getByTestId("mark")).toHaveText("put back");
  await expect(queue).toHaveText(["clean"]);
  await app.expectIds({ users: ids.users, clicks: ids.clicks });

  await app.button("Play").click();
  await app.expectIds(ids);
  await expect(app.node("join").getByTestId("mark")).toHaveText("position 3");
  await expect(app.button("Play")).toBeVisible();
});

test("the view on screen is exported as SVG, Mermaid and DOT", async ({ app }) => {
  await app.paste(flink.drawn.job);
  const svg = await app.exported("SVG");
  expect(svg).toMatch(/^<svg/);
  expect(svg).toContain(flink.drawn.ids.map);
  await app.button("Job").click();
  for (const [format, keyword] of [
    ["Mermaid", "flowchart"],
    ["Graphviz", "digraph"],
  ]) {
    const text = await app.exported(format);
    expect(text).toContain(keyword);
    expect(text).toContain(flink.drawn.ids.aggregate);
    expect(text).toContain("HASH");
  }
});

test("a job with errors is a draft in every view", async ({ app, page }) => {
  const edges = [...flink.drawn.job.edges, { from: "aggregate", to: "map" }, { from: "map", to: "nowhere" }];
  await app.paste({ ...flink.drawn.job, edges });
  await app.openTab("Traversal");
  for (const view of ["Job", "Execution", "Slots"]) {
    await app.button(view).click();
    await expect(page.getByText("only a draft")).toBeVisible();
  }
  await app.choose("Jobs", "New job");
  await expect(app.button("Stream")).toHaveAttribute("aria-pressed", "true");
});
