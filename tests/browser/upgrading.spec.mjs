import { data, dataPath, expect, expectedIds, flink, test } from "./playground.mjs";

const route = (app, name) => app.drawer.getByRole("button", { name });
const expectVerdict = (app, verdict) =>
  expect(app.page.getByTestId("verdict")).toHaveText(`Upgrade: ${verdict}`);

test("each edit of a deployed job shows its verdict, and one click repairs it", async ({ app, page }) => {
  await app.paste(flink.drawn.job);
  await app.button("Mark as deployed").click();
  await expectVerdict(app, "safe");

  await app.drag(app.button("Filter"), app.edge("source", "map"));
  await expectVerdict(app, "unsafe");
  await expect(app.cards).toHaveCount(5);
  expect(await app.parts("mark")).toMatchObject({ source: "kept", aggregate: "state orphaned" });
  await expect(app.drawer).toContainText("filter was chained behind Source: source");

  await app.button("Repair").click();
  await expectVerdict(app, "safe");
  await expect(app.node("aggregate").getByTestId("id")).toHaveText(flink.drawn.ids.aggregate);
  await app.node("aggregate").click();
  const line = `.uid("${await app.field("uid").inputValue()}")`;
  await expect(page.getByTestId("java")).toContainText([line]);

  await app.button("Undo").click();
  await expectVerdict(app, "unsafe");
  await expect(page.getByTestId("java")).toHaveCount(0);
  await app.button("Redo").click();
  await page.reload();
  await page.getByTestId("verdict").click();
  await app.button("Code to add").click();
  await expect(page.getByTestId("java")).toContainText([line]);
});

test("the old job, the new one and a savepoint give what Flink did on each route", async ({ app, page }) => {
  const real = JSON.parse(data("upgrades/1.20-filter-added/expected.json"));
  await page.getByText("Is my change safe?").click();
  await app.paste(data("upgrades/1.20-filter-added/after.json"));
  await app.paste(data("upgrades/1.20-filter-added/before.json"));
  await app.button("This is the old version").click();
  await app.dropPaths(dataPath("upgrades/1.20-filter-added"));
  await expect(app.drawer).toContainText("and a savepoint");

  const starts = ({ starts }) => (starts ? "Starts · loses state" : "Does not start");
  await expect(route(app, "From a savepoint")).toContainText(starts(real.strict));
  await expect(route(app, "With --allowNonRestoredState")).toContainText(starts(real.allowNonRestoredState));
  await page.getByText("What Flink would print").first().click();
  await expect(app.drawer.locator("pre").first()).toContainText(
    "Cannot map checkpoint/savepoint state for operator",
  );
  await route(app, "With --allowNonRestoredState").click();
  await expect(page.getByTestId("discarded").locator(".tag")).toHaveText(Array(3).fill(/, [\d.]+ (Ki)?B$/));

  await app.button("Repair").click();
  await expect(page.getByTestId("java")).toHaveCount(3);
  await expect(route(app, "From a savepoint")).toContainText("Starts · keeps all state");
  await expect(page.getByTestId("state")).toHaveCount(3);
});

test("swapped state is shown although Flink starts, and the pairing can be corrected", async ({ app }) => {
  const { received } = JSON.parse(data("upgrades/1.20-sources-swapped/expected.json")).strict;
  const marks = (text) => Object.fromEntries(Object.keys(received).map((node) => [node, text]));
  await app.dropPaths(
    dataPath("upgrades/1.20-sources-swapped/before.json"),
    dataPath("upgrades/1.20-sources-swapped/after.json"),
  );
  await expect(app.title).toHaveText("after");
  await app.openTab("Upgrade");
  await app.drawer.getByLabel("Compare with another of your jobs").selectOption("before");
  await expect(route(app, "From a savepoint")).toContainText("Starts · loses state");
  await app.expectParts("mark", marks("another operator’s state"));

  await app.button("Pairing").click();
  for (const [node, owner] of Object.entries(received)) {
    await app.drawer.getByLabel(new RegExp(`Change the pair of (Source: )?${owner}$`)).click();
    await app.drawer.getByRole("combobox").selectOption(node);
    await app.button("OK").click();
  }
  await app.expectParts("mark", marks("kept"));
  await expectVerdict(app, "safe");

  for (const _ of Object.keys(received)) await app.button("Undo").click();
  await app.expectParts("mark", marks("another operator’s state"));
  for (const _ of Object.keys(received)) await app.button("Redo").click();
  await expectVerdict(app, "safe");
});

test("a savepoint without names gives no verdict of safe by itself", async ({ app }) => {
  await app.paste(data("upgrades/1.20-sources-swapped/after.json"));
  await app.dropPaths(dataPath("upgrades/1.20-sources-swapped"));
  await app.button("Check against it").click();
  await expectVerdict(app, "unknown");
  await expect(app.node("orders").getByTestId("mark")).toHaveText(/\?$/);
});

test("two SQL plans are unknown until their assumptions are accepted, and get a mapping", async ({ app }) => {
  await app.paste(data("plans/1.20.5-sql-group-agg/explain.txt"));
  await app.button("Mark as deployed").click();
  await app.paste(data("plans/1.20.5-sql-group-agg-add-where/plan.json"));
  await app.button("This is the new version").click();
  await expectVerdict(app, "unknown");
  await app.drawer.getByLabel("Accept the assumptions").check();
  await expectVerdict(app, "unsafe, as assumed");

  await app.button("Repair").click();
  await expect(app.button("Copy the State Processor code")).toBeVisible();
  const [before, after] = ["plans/1.20.5-sql-group-agg", "plans/1.20.5-sql-group-agg-add-where"].map((name) =>
    Object.values(expectedIds(`${name}/expected.json`)),
  );
  await expect(app.drawer.locator("pre")).toContainText(
    new RegExp(`${before.at(-2)}"\\),\\s+\\S+${after.at(-2)}`),
  );
});

test("state can be dropped on purpose, and a new node is not taken for the deleted one", async ({
  app,
  page,
}) => {
  await app.paste(flink.unicode.job);
  await app.button("Mark as deployed").click();
  await app.node("aggregate").click();
  await page.keyboard.press("Delete");
  await app.drag(app.button("Aggregate"), app.edge("map", "sink"));
  await expect(app.node("aggregate-2").getByTestId("mark")).toHaveText("starts empty");
  await app.button("Drop this state on purpose").first().click();
  await expect(app.button("Dropped: aggregate")).toBeVisible();
  await app.button("Repair").click();
  await expect(route(app, "With --allowNonRestoredState")).toContainText("Safe");
});

test("every operator can be given a uid that keeps its ID", async ({ app, page }) => {
  await app.paste(flink.drawn.job);
  await app.openTab("Upgrade");
  await app.button("Give every operator a uid").click();
  await expect(page.getByTestId("java")).toHaveCount(4);
  await app.expectIds(flink.drawn.ids);
});

test("a repair never undoes an edit that was made meanwhile, and is one step to undo", async ({
  app,
  page,
}) => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route("**/worker-*.js", (route) => released.then(() => route.continue()));
  await app.paste(flink.filtered.job);
  await app.button("Mark as deployed").click();
  await app.node("sink").click();
  await app.field("Parallelism").fill("1");
  await app.button("Repair").click();
  await app.field("Name").fill("renamed");
  release();
  await expect(page.getByRole("alert")).toContainText("changed while it was being repaired");
  await app.expectIds(flink.narrowed.ids);

  await app.button("Repair").click();
  await app.expectIds(flink.filtered.ids);
  await app.button("Undo").click();
  await app.expectIds(flink.narrowed.ids);
  await expect(app.field("Name")).toHaveValue("renamed");
});
