import { data, expect, flink, Playground, test } from "./playground.mjs";

const mine = { ...flink.filtered.job, name: "Mine" };

async function narrow(app) {
  await app.node("sink").click();
  await app.field("Parallelism").fill("1");
}

test("an edit outlives a reload that follows at once", async ({ app, page }) => {
  await app.paste(mine);
  await narrow(app);
  await page.reload();
  await app.expectIds(flink.narrowed.ids);
});

test("an import opens beside the job, whose undo steps stay", async ({ app }) => {
  await app.paste(mine);
  await narrow(app);
  await app.paste(flink.drawn.job);
  await app.expectIds(flink.drawn.ids);
  await app.choose("Jobs", "Mine");
  await app.expectIds(flink.narrowed.ids);
  await app.button("Undo").click();
  await app.expectIds(flink.filtered.ids);
});

test("a saved file opens as the same job", async ({ app }) => {
  await app.paste(mine);
  await narrow(app);
  const file = await app.exported("Save as a file");
  await app.choose("Jobs", "New job");
  await app.dropFile("Mine.job.json", file);
  await app.expectIds(flink.narrowed.ids);
  expect(await app.exported("Save as a file")).toBe(file);
});

test("two tabs that edit one job both keep their work", async ({ app, page, context }) => {
  await app.paste(mine);
  const other = new Playground(await context.newPage());
  await other.page.goto("./");
  await other.field("Name").fill("Theirs");
  await other.page.reload();

  await narrow(app);
  await expect(page.getByRole("status")).toContainText("Both versions are kept");
  await page.reload();
  await other.page.reload();
  await app.expectIds(flink.narrowed.ids);
  await other.expectIds(flink.filtered.ids);
  expect(await app.jobTitles()).toEqual(["Mine", "Theirs"]);
});

test("a deleted job can be brought back", async ({ app, page }) => {
  await app.paste(mine);
  await app.choose("Jobs", "Delete Mine");
  await expect(app.title).toHaveText("Fraud detection");
  await page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await page.reload();
  await app.expectIds(flink.filtered.ids);
});

test("a full store is reported until there is room again", async ({ app, page }) => {
  await page.evaluate(() => {
    for (let size = 2 ** 23; size >= 1; size /= 2) {
      try {
        localStorage.setItem(`ballast${size}`, "x".repeat(size));
      } catch {}
    }
  });
  await app.paste(mine);
  await expect(page.getByRole("alert")).toContainText("store is full");
  await app.choose("Jobs", "New job");
  await app.choose("Jobs", "Mine");

  await page.evaluate(() => localStorage.clear());
  await narrow(app);
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.reload();
  await app.expectIds(flink.narrowed.ids);
});

test("a blocked store is reported, and the page works without it", async ({ app, page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await page.reload();
  await app.paste(mine);
  await app.expectIds(flink.filtered.ids);
  await expect(page.getByRole("alert")).toContainText("store is blocked");
});

test("a record of version 1 opens, and one of a later version is left alone", async ({ app, page }) => {
  const records = {
    "flink-opid:job:old": JSON.stringify({ version: 1, revision: "r", savedAt: 1, job: mine }),
    "flink-opid:job:later": JSON.stringify({ version: 99, savedAt: 2, job: mine }),
    "flink-opid:job:damaged": "{",
  };
  await page.evaluate((records) => Object.assign(localStorage, records) && null, records);
  await page.reload();
  await app.expectIds(flink.filtered.ids);
  await expect(page.getByRole("status")).toContainText("newer version");
  await page.reload();
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(records);
});

test("a record of version 1 keeps its savepoint, its deployed version and its repair", async ({
  app,
  page,
}) => {
  await page.evaluate(
    (record) => localStorage.setItem("flink-opid:job:old", record),
    data("browser/stored-v1.json"),
  );
  await page.reload();
  await page.getByTestId("verdict").click();
  await expect(page.getByTestId("verdict")).toHaveText("Upgrade: safe");
  await app.button("Code to add").click();
  await expect(page.getByTestId("java")).toHaveCount(3);
  await expect(page.getByTestId("state")).toHaveCount(3);
});
