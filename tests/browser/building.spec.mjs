import { readdirSync, writeFileSync } from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { assemble } from "flink-opid/assemble";
import { expect, flink, test } from "./playground.mjs";

async function draw(app, ...operators) {
  await app.page.getByText("Build a job").click();
  for (const operator of operators) await app.button(operator).click();
}

test("an empty canvas becomes a downloaded project", async ({ app }) => {
  await draw(app, "Generator", "Filter", "Tumbling window", "Print");
  await expect(app.node("tumbling-window").getByTestId("mark")).toHaveText("error");
  await app.node("tumbling-window").click();
  await app.field("user").check();
  await app.button("Add a row").click();
  await app.field("Name of row 2").fill("total");
  await app.field("Expression of total").fill("SUM(amount)");
  await expect(app.inspector.getByRole("region", { name: "Out" })).toContainText(
    /window_end.*total\s+bigint/s,
  );

  await app.node("filter").click();
  await app.field("Condition").fill("amout > 41");
  await expect(app.inspector.getByRole("status")).toContainText("amout");
  await app.field("Condition").fill("amount > 41");
  await expect(app.inspector.getByRole("status")).toHaveCount(0);

  await app.openTab("Build");
  await expect(app.button("Download the project")).toHaveCount(0);
  await app.button("It is new: add readable uids").click();
  await app.expectIds(flink.built.ids);
  await expect(app.drawer.getByLabel("The file’s text")).toHaveValue(/\.uid\("tumbling-window"\)/);

  const archive = unzipSync(await app.downloaded(() => app.button("Download the project").click()));
  const { files } = assemble(JSON.parse(await app.exported("Save as a file")));
  expect(Object.keys(archive)).toContain("untitled-job/pom.xml");
  expect(Object.entries(archive).map(([path, bytes]) => [path, strFromU8(bytes)])).toEqual(
    files.map(({ path, text }) => [`untitled-job/${path}`, text]),
  );
});

test("a running job keeps its IDs when it gets the uids that a build needs", async ({ app }) => {
  await draw(app, "Generator", "Map", "Running aggregate", "Print");
  await app.selectEdge("map", "running-aggregate");
  await app.field("Partitioning").selectOption("keyBy");
  await app.field("user").check();
  await app.openTab("Build");
  await app.button("It is running: keep its IDs").click();
  await expect(app.button("Download the project")).toBeVisible();
  await app.expectIdsInAnyOrder(flink.drawn.ids);
});

test("every example is offered, can be built, and has a form for each node", async ({ app }) => {
  const names = readdirSync(new URL("../../examples", import.meta.url))
    .filter((name) => name.endsWith(".json") && !/^(package|tsconfig)/.test(name))
    .map((name) => name.replace(".json", ""));
  expect(names.length).toBeGreaterThanOrEqual(6);
  test.slow();
  await app.openTab("Build");
  for (const name of names) {
    await app.button("Jobs").click();
    await app.page.locator(":popover-open").getByRole("button", { name, exact: true }).click();
    await expect(app.title).toHaveText(name);
    await expect(app.button("Download the project")).toBeVisible();
    for (const card of await app.cards.all()) {
      await card.press("Enter");
      await expect(app.inspector.getByRole("region", { name: "Fields" })).toBeVisible();
    }
  }
});

test("a saved operator is offered in other jobs, without its uid, and travels as a file", async ({
  app,
  page,
}) => {
  await draw(app, "Generator", "Filter");
  await app.field("Condition").fill("amount > 41");
  await app.field("Name").fill("large");
  await app.field("uid").fill("only-once");
  await app.button("Save to the catalogue").click();
  const file = await app.downloaded(() => app.button("Save large as a file").click());
  await app.button("Remove large").click();
  await expect(app.button("large")).toHaveCount(0);

  await app.dropFile("large.operator.json", file);
  await expect(app.button("large")).toBeVisible();
  await page.reload();
  await draw(app, "large");
  await expect(app.field("Condition")).toHaveValue("amount > 41");
  await expect(app.field("uid")).toHaveValue("");
});

test("a shape becomes an operator of the catalogue, and back", async ({ app }) => {
  await app.paste(flink.drawn.job);
  await app.button("Catalogue").click();
  await app.node("source").click();
  await app.field("Kind").selectOption("Kafka source");
  await expect(app.field("Servers")).toHaveValue("localhost:9092");
  await app.field("Kind").selectOption("Source");
  await app.expectIds(flink.drawn.ids);
});

test("settings of the wrong form are a problem on the node", async ({ app }) => {
  const settings = { fields: [null, 7, { name: 3 }], path: {}, format: "xml", noHeader: "no" };
  await app.paste({ format: 1, nodes: [{ id: "in", kind: "fileSource", settings }], edges: [] });
  await app.node("in").click();
  await expect(app.field("Format")).toBeVisible();
  await expect(app.node("in").getByTestId("mark")).toHaveText("error");
});

test("a job goes out as tables, and comes in from rows in two files or two pastes", async ({ app, page }) => {
  const nodes = `job_id,ordinal,node_id,type,uid
a,1,generator,source,generator
a,2,print,sink,print
b,1,other,source,
b,2,end,sink,`;
  const relations = "job_id,ordinal,source_id,target_id\na,1,generator,print\nb,1,other,end";
  const { generator, print } = flink.built.ids;
  await app.paste(nodes);
  await app.button("Paste another part").click();
  await page.getByLabel("Text to import").fill(relations);
  await expect(page.getByRole("alert")).toContainText("choose one");
  await page.getByLabel("job_id").fill("a");
  await app.button("Open as a new job").click();
  await app.expectIds({ generator, print });
  expect(await app.exported("Save as MySQL tables")).toMatch(
    /CREATE TABLE.*INSERT INTO flink_relation.*'generator'/s,
  );

  await app.choose("Jobs", "New job");
  const paths = Object.entries({ nodes, relations }).map(([name, rows]) => {
    const path = test.info().outputPath(`${name}.csv`);
    writeFileSync(path, rows.replace(/\nb,.*/g, ""));
    return path;
  });
  await app.dropPaths(...paths);
  await app.expectIds({ generator, print });
});
