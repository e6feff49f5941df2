import { data, dataPath, expect, expectedIds, flink, test } from "./playground.mjs";

const plan = data("browser/async-legacy-source/plan.json");
const trueIds = expectedIds("browser/async-legacy-source/expected.json");

test("a pasted plan is laid out, and its IDs are Flink's once its questions are answered", async ({
  app,
}) => {
  await app.paste(plan);
  await expect(app.cards.filter({ hasText: "assumed" })).toHaveCount(6);
  const lefts = await app.cards.evaluateAll((cards) =>
    cards.map((card) => card.getBoundingClientRect().left),
  );
  expect(new Set(lefts).size).toBe(6);

  await app.button("Yes, addSource").click();
  await app.field("Flink release").selectOption("1.20");
  await app.expectIds(trueIds);
  await app.button("Yes assumed").click();
  await expect(app.cards.filter({ hasText: "assumed" })).toHaveCount(0);
});

test("the box takes the output of EXPLAIN", async ({ app, page }) => {
  await app.button("Import").click();
  await page.getByLabel("Text to import").fill(data("plans/1.20.5-sql-group-agg/explain.txt"));
  await app.button("Open as a new job").click();
  await app.expectIdsInAnyOrder(expectedIds("plans/1.20.5-sql-group-agg/expected.json"));
});

test("a compiled plan is opened from a file", async ({ app, page }) => {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.choose("Jobs", "Open a file")]);
  await chooser.setFiles(dataPath("plans/1.20.5-sql-group-agg/compiled-plan.json"));
  await expect(app.title).toHaveText("compiled-plan");
  await app.expectIdsInAnyOrder(expectedIds("plans/1.20.5-sql-group-agg/compiled-expected.json"));
});

for (const encoding of ["utf8", "utf16le"]) {
  test(`a dropped file in ${encoding} with a byte-order mark and CRLF is read`, async ({ app }) => {
    const text = JSON.stringify(flink.unicode.job, null, 2).replaceAll("\n", "\r\n");
    await app.dropFile("job.json", Buffer.from(`\ufeff${text}`, encoding));
    await app.expectIds(flink.unicode.ids);
  });
}

test("input that cannot be used is named, and the job stays", async ({ app, page }) => {
  await app.paste(flink.drawn.job);
  await app.paste(plan.slice(0, 400));
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("cut off");
  await expect(app.button("Open as a new job")).toBeDisabled();
  await page.keyboard.press("Escape");

  await app.dropFile("typo.json", '{"format":1,"nodes":[{"id":"a","kind":"source","uuid":"a"}],"edges":[]}');
  await expect(page.getByRole("alert")).toContainText(/typo\.json.*uuid/i);
  await app.expectIds(flink.drawn.ids);
});

test("a document that is wrong in every way still opens, with its problems", async ({ app }) => {
  const nodes = [
    { id: "a", kind: "operator" },
    { id: "a", kind: "source" },
    { id: "", kind: "sink" },
    { id: "__proto__", kind: "operator" },
  ];
  const pairs = [
    ["a", "nowhere"],
    ["a", "a"],
    ["", "__proto__"],
    ["__proto__", ""],
  ];
  await app.paste({ format: 1, nodes, edges: pairs.map(([from, to]) => ({ from, to, input: 2 })) });
  await app.openTab("Problems");
  await expect(app.drawer).toContainText("nowhere");
  await expect(app.node("__proto__")).toContainText("No ID");
});

test("a REST plan opens as a job, with Flink's IDs inside its chains", async ({ app }) => {
  await app.paste(data("browser/async-legacy-source/rest-plan.json"));
  await app.expectIdsInAnyOrder(trueIds);
});

test("a REST plan proves the IDs of the open job, and not those of another", async ({ app, page }) => {
  await app.paste(flink.unchained.job);
  await app.paste(data("browser/async-legacy-source/rest-plan.json"));
  await expect(page.getByRole("dialog")).toContainText("It cannot prove IDs");
  await page.keyboard.press("Escape");

  await app.paste(plan);
  await app.dropFile("plan", data("browser/async-legacy-source/rest-plan.json"));
  await app.button("Prove the open job’s IDs").click();
  await app.expectIds(trueIds);
  await expect(app.node("1")).toContainText("proven");
  await page.reload();
  await expect(app.node("1")).toContainText("proven");
});
