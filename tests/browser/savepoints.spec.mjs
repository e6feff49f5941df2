import { readFileSync, writeFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { data, dataPath, expect, flink, test } from "./playground.mjs";

const entries = JSON.parse(data("savepoints/1.20.5-file-sink/expected.json")).operators;
const idsInTable = (app) => app.drawer.locator("td code.whole");

test("a dropped folder's entries are listed as Flink reads them, and can be sorted", async ({ app }) => {
  await app.dropPaths(dataPath("savepoints/1.20.5-file-sink"));
  const bySize = entries.toSorted((a, b) => b.stateBytes - a.stateBytes);
  await expect(idsInTable(app)).toHaveText(bySize.map(({ id }) => id));
  await expect(app.drawer.getByTestId("size")).toHaveText(["5.0 KiB", "1.4 KiB", "654 B", "546 B", "0 B"]);
  await app.button("ID").click();
  await expect(idsInTable(app)).toHaveText(entries.map(({ id }) => id).sort());

  await app.drawer.getByLabel("Uids to try").fill("lines, files");
  await expect(app.drawer.getByRole("row", { name: "streaming_committer" })).toContainText(
    "Sink Committer: files",
  );
});

test("a savepoint alone is redrawn, with sizes on the nodes and its table tied to them", async ({
  app,
  page,
}) => {
  await app.dropPaths(dataPath("savepoints/1.20.5-file-sink/_metadata"));
  await app.expectIdsInAnyOrder(entries.map(({ id }) => id));
  await expect(page.locator(".svelte-flow__edge")).toHaveCount(1);

  const { id } = entries.find(({ stateBytes }) => stateBytes === 654);
  const [card, row] = [app.cards.filter({ hasText: id }), app.drawer.getByRole("row", { name: id })];
  await expect(card.getByTestId("state")).toHaveText("654 B");
  await expect(card.getByTestId("mark")).toHaveText("island");
  await row.getByRole("button").first().click();
  await expect(card).toHaveClass(/selected/);
  await page.reload();
  await expect(card.getByTestId("state")).toHaveText("654 B");
});

test("a savepoint proves the IDs of its job, and stays out of a link to it", async ({ app, page }) => {
  await app.dropPaths(
    dataPath("upgrades/1.20-filter-added/_metadata"),
    dataPath("upgrades/1.20-filter-added/before.json"),
  );
  await expect(app.drawer.getByRole("row", { name: "SourceReaderState" })).toContainText("Source: orders");
  await app.choose("Export", "Copy a link");
  await expect(page.getByRole("status")).toContainText("Copied");
  const linked = inflateRawSync(Buffer.from((await app.clipboard()).split("#job=")[1], "base64url"));
  expect(Object.keys(JSON.parse(linked))).toEqual(expect.arrayContaining(["nodes"]));
  expect(String(linked)).not.toContain("SourceReaderState");

  await app.button("Prove the IDs").click();
  await expect(app.cards.filter({ hasText: "proven" })).toHaveCount(3);
});

test("a cut-off file or a wrong folder is named, and the job stays", async ({ app, page }) => {
  await app.paste(flink.drawn.job);
  await app.dropFile(
    "_metadata",
    readFileSync(dataPath("savepoints/1.20.5-file-sink/_metadata")).subarray(0, 900),
  );
  await expect(page.getByRole("alert")).toContainText(/cut off.*offset \d+/);
  await app.dropPaths(dataPath("plans/1.20.5-sql-group-agg"));
  await expect(page.getByRole("alert").last()).toContainText("has no _metadata");
  await app.expectIds(flink.drawn.ids);
});

test("100 MiB of inline state are read by a worker", async ({ app, page }, info) => {
  const path = info.outputPath("_metadata");
  const length = "06400000";
  const operator = `${flink.drawn.ids.source} 00000001 00000080 01 0000 ${length}`;
  const head = Buffer.from(
    `4960672d 00000003 0000000000000001 00000000 00000001 ${operator}`.replaceAll(" ", ""),
    "hex",
  );
  writeFileSync(path, Buffer.concat([head, Buffer.alloc(Number.parseInt(length, 16) + 4)]));
  await page.evaluate(() => {
    Blob.prototype.arrayBuffer = () => Promise.reject(new Error("read on the main thread"));
  });
  await app.dropPaths(path);
  await expect(app.drawer.getByTestId("size")).toHaveText("100.0 MiB");
});

test("a pasted stack trace is explained without the example's names, and with the user's job", async ({
  app,
}) => {
  const trace = `java.lang.IllegalStateException: Cannot map checkpoint/savepoint state for operator ${flink.drawn.ids.source}
    at StreamMap_${flink.unicode.ids.aggregate.toUpperCase()}_(1/1)`;
  await app.paste(trace);
  const answers = app.drawer.getByRole("listitem");
  await expect(answers).toContainText(["The first source, chained to one operator", "Not found"]);
  await app.drawer.getByLabel("Uids to try").fill("other, 订单汇总 🧮");
  await expect(answers.last()).toContainText("uid 订单汇总 🧮");

  await app.paste(flink.unicode.job);
  await answers.getByRole("button", { name: "aggregate" }).click();
  await expect(app.node("aggregate")).toHaveClass(/selected/);
});
