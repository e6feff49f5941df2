import AxeBuilder from "@axe-core/playwright";
import { dataPath, expect, flink, test } from "./playground.mjs";

test("it opens on a job with an ID on every node", async ({ app, page }) => {
  await expect(app.cards).toHaveCount(7);
  await expect(page.getByTestId("id")).toHaveText(Array(7).fill(/^[0-9a-f]{32}$/));
});

test("names stay text", async ({ app, page }) => {
  const name = "<img src=x onerror=alert(1)> 订单 🧮";
  const nodes = flink.drawn.job.nodes.map((node) => ({ ...node, name }));
  const edges = flink.drawn.job.edges.map((edge) => (edge.partitioning ? { ...edge, keys: [name] } : edge));
  await app.paste({ ...flink.drawn.job, name, nodes, edges });
  await app.node("aggregate").click();
  await expect(app.node("aggregate")).toContainText(name);
  await expect(page).toHaveTitle(`${name} · flink-opid`);
  await app.button("Mark as deployed").click();
  await app.field("uid").fill(name);
  await app.button("Why this ID?").click();
  for (const [view, tab] of [
    ["Stream", "Upgrade"],
    ["Job", "Problems"],
    ["Execution", "Traversal"],
    ["Slots", "Operators"],
  ]) {
    await app.button(view).click();
    await app.openTab(tab);
    await expect(app.drawer).toContainText("<img src=x onerror");
    await expect(page.locator('img[src="x"]')).toHaveCount(0);
  }
});

test("the policy lets no request go to another origin", async ({ page, baseURL }) => {
  await page.goto("./");
  // The test's own server, under another name.
  const elsewhere = baseURL.replace("127.0.0.1", "localhost");
  const directive = await page.evaluate(
    (url) =>
      new Promise((resolve) => {
        addEventListener("securitypolicyviolation", (event) => resolve(event.effectiveDirective));
        fetch(url, { mode: "no-cors" }).then(
          () => resolve("allowed"),
          () => {},
        );
      }),
    elsewhere,
  );
  expect(directive).toBe("connect-src");
});

test("the theme follows the system until one is chosen", async ({ app, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await app.button("Switch to the light theme").click();
  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("data-theme", "light");
});

async function expectAccessible(page, where) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${where}: ${id}: ${html}`))).toEqual([]);
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await app.node("detect").click();
    await app.field("uid").fill("detect");
    await app.dropPaths(dataPath("savepoints/1.20.5-file-sink"));
    await app.button("Prove the IDs").waitFor();
    await expectAccessible(page, "Savepoint");
    await app.button("Remove the savepoint").click();
    await app.button("Mark as deployed").click();
    await app.field("uid").fill("other");
    await app.button("Why this ID?").click();
    for (const [view, tab] of [
      ["Stream", "Upgrade"],
      ["Job", "Problems"],
      ["Execution", "Traversal"],
      ["Slots", "Find an ID"],
    ]) {
      await app.button(view).click();
      await app.openTab(tab);
      await expectAccessible(page, view);
    }
    await app.choose("Jobs", "functions");
    await app.cards.first().click();
    await app.button("Settings").click();
    await app.openTab("Build");
    await app.button("Download the project").waitFor();
    await expectAccessible(page, "Build");
  });
}

test("a phone needs no sideways scrolling", async ({ app, page }) => {
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(app.button("Import")).toBeInViewport({ ratio: 1 });
  await expect(app.node("payments")).toBeInViewport();
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("the first screen leads to the page on how IDs are made", async ({ app, page }) => {
  await app.inspector.getByRole("link", { name: "How Flink makes an ID" }).click();
  await expect(page.locator("flink-dag svg").first()).toBeVisible();
});

test("the view follows the window through more than one change", async ({ app, page }) => {
  for (const width of [1200, 1000]) {
    await page.setViewportSize({ width, height: 800 });
    await expect.poll(async () => (await app.node("alerts").boundingBox())?.x).toBeLessThan(width - 400);
  }
});

test("the example of why IDs change does what its hint says", async ({ app, page }) => {
  await page.getByText("Why do IDs change?").click();
  await expect(page.getByRole("status")).toContainText("Set the parallelism of print to 1");
  await app.node("print").click();
  await app.field("Parallelism").fill("1");
  await expect(app.node("count").getByTestId("id")).toHaveText(flink["word-count"].ids.count);
  await app.expectParts("mark", { count: "ID changed", print: "ID changed" });
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the interface is Chinese, until English is chosen, which loses no edit", async ({ app, page }) => {
    await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
    await app.paste(flink.filtered.job);
    await app.node("sink").click();
    await app.field("并行度").fill("1");
    await app.expectParts("mark", { aggregate: "ID 已变", sink: "ID 已变" });
    await expect(app.node("source").getByTestId("chain")).toHaveText("算子链 1 · 3 个算子");
    await page.getByRole("button", { name: /^问题/ }).click();
    await expect(page.getByText("有状态但没有 uid，别处的改动可能导致状态丢失。")).toBeVisible();
    await app.button("English").click();
    await expect(app.button("Import")).toBeVisible();
    await app.expectIds(flink.narrowed.ids);
  });
});
