import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import AxeBuilder from "@axe-core/playwright";
import { test as base } from "@playwright/test";
import { data, expect, expectedIds, flink, Playground } from "./playground.mjs";

const script = readFileSync(createRequire(import.meta.url).resolve("flink-opid/embed.js"));
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

const json = (job) => JSON.stringify(job).replaceAll("<", "\\u003c");
const dag = (job, attributes = "") =>
  `<flink-dag ${attributes}><script type="application/json">${json(job)}</script></flink-dag>`;

/** `host(body, files)` opens someone else's page, which has a strict policy and one script tag. */
const test = base.extend({
  host: async ({ page }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => /Content Security/.test(message.text()) && faults.push(message.text()));
    await use(async (body, files = {}) => {
      const html = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Host</title>
        <script src="embed.js"></script><main><h1>Host</h1>${body}</main>`;
      const served = { ...files, "embed.js": script, "index.html": html };
      await page.route("**/host/*", (route) => {
        const name = route.request().url().split("/").pop();
        const contentType = { js: "text/javascript", html: "text/html" }[name.split(".").pop()];
        const headers = { "Content-Security-Policy": POLICY };
        return route.fulfill({
          status: name in served ? 200 : 404,
          body: served[name],
          contentType,
          headers,
        });
      });
      await page.goto("./host/index.html");
      return page.locator("flink-dag");
    });
    expect(faults).toEqual([]);
  },
});

const card = (element, node) => element.locator(`[data-node="${node}"]`);

async function expectIds(element, ids) {
  await expect(element.locator(".card")).toHaveCount(Object.keys(ids).length);
  for (const [node, id] of Object.entries(ids))
    await expect(card(element, node).locator(".id")).toHaveText(id);
}

test("a job is taken from a child, from src or from the property, and so is a plan in UTF-16", async ({
  host,
}) => {
  const elements = await host(
    `${dag(flink.drawn.job)}<flink-dag src="job.json"></flink-dag><flink-dag></flink-dag>
    <flink-dag src="explain.txt" flink="${JSON.parse(data("plans/1.20.5-sql-group-agg/expected.json")).flink}"></flink-dag>`,
    {
      "job.json": json(flink.filtered.job),
      "explain.txt": Buffer.from(`\ufeff${data("plans/1.20.5-sql-group-agg/explain.txt")}`, "utf16le"),
    },
  );
  await expectIds(elements.nth(0), flink.drawn.ids);
  await expectIds(elements.nth(1), flink.filtered.ids);
  await elements.nth(2).evaluate((element, job) => Object.assign(element, { job }), flink.narrowed.job);
  await expectIds(elements.nth(2), flink.narrowed.ids);
  await expect(elements.nth(3).locator(".card").first()).toContainText("assumed");
  const planIds = await elements.nth(3).locator(".id").allTextContents();
  expect(planIds.sort()).toEqual(
    Object.values(expectedIds("plans/1.20.5-sql-group-agg/expected.json")).sort(),
  );
});

test("a reader changes a uid, a chaining hint and a parallelism, and sees Flink's IDs", async ({ host }) => {
  const elements = await host(dag(flink.drawn.job) + dag(flink.filtered.job));
  const [first, second] = [elements.nth(0), elements.nth(1)];
  await card(first, "aggregate").click();
  await first.getByLabel("uid", { exact: true }).pressSequentially("订单汇总 🧮");
  await expectIds(first, flink.unicode.ids);
  await expect(card(first, "aggregate")).toContainText(`was ${flink.drawn.ids.aggregate}`);
  await expect(card(first, "map")).not.toHaveClass(/changed/);

  await first.getByRole("button", { name: "Reset" }).click();
  await expectIds(first, flink.drawn.ids);
  await card(first, "map").press("Enter");
  await first.getByLabel("Chaining").selectOption("startNewChain()");
  await expectIds(first, flink["new-chain"].ids);

  await card(second, "sink").click();
  await second.getByLabel("Parallelism").fill("1");
  await expectIds(second, flink.narrowed.ids);
});

test("a sink's committer follows its parallelism, and its compaction coordinator does not", async ({
  host,
}) => {
  const plan = readFileSync(
    new URL("../data/plans/1.20.5-ds-file-sink-compaction/plan.json", import.meta.url),
  );
  const element = await host('<flink-dag src="plan.json" flink="1.20"></flink-dag>', { "plan.json": plan });
  const named = (name) => element.locator(".card", { hasText: name });
  await named("Committer").click();
  await element.getByLabel("Parallelism").fill("7");
  await expect(named("Writer")).toContainText("×7");
  await expect(named("Committer")).toContainText("×7");
  await expect(named("CompactorCoordinator")).toContainText("×1");
});

test("the edited job opens in the playground that the host names", async ({ host, page }) => {
  const element = await host(dag(flink.drawn.job, 'playground="../"'));
  const link = element.getByRole("link", { name: "Open in playground" });
  await card(element, "map").click();
  const before = await link.getAttribute("href");
  await element.getByLabel("Chaining").selectOption("new");
  await expect(link).not.toHaveAttribute("href", before);
  const [opened] = await Promise.all([page.context().waitForEvent("page"), link.click()]);
  await new Playground(opened).expectIds(flink["new-chain"].ids);
});

test("attributes choose the view, the baseline and the theme, at any time", async ({ host }) => {
  const element = await host(dag(flink["refunds-first"].job, 'baseline="old.json" readonly'), {
    "old.json": json(flink["orders-first"].job),
  });
  const set = (name, value) => element.evaluate((it, pair) => it.setAttribute(...pair), [name, value]);
  await expect(card(element, "refunds")).toContainText("has the old ID of Source: orders");
  await expect(card(element, "balance")).not.toHaveClass(/changed/);
  await expect(card(element, "balance")).not.toHaveRole("button");
  await expect(element.getByRole("link")).toHaveCount(0);

  await set("view", "job");
  const vertices = new Set(flink["refunds-first"].operators.map(({ vertex }) => vertex));
  await expect(element.locator(".id")).toHaveText([...vertices]);
  await element.getByRole("button", { name: "ExecutionGraph" }).click();
  await expect(element).toContainText("Subtasks: 12");
  await set("view", "physical");
  await set("slots", "3");
  await expect(element).toContainText("TaskManagers: 2");

  await expect(element.locator(".figure")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await set("theme", "dark");
  await expect(element.locator(".figure")).toHaveCSS("background-color", "rgb(18, 22, 28)");
});

test("twenty on a page share one module, even if the script is loaded twice", async ({ host, page }) => {
  await page.addInitScript(() => {
    window.instances = 0;
    WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
      construct: (Instance, args) => ++window.instances && new Instance(...args),
    });
  });
  const elements = await host(`${dag(flink.drawn.job).repeat(20)}<script src="embed.js"></script>`);
  await expect(elements.getByText(flink.drawn.ids.sink)).toHaveCount(20);
  expect(await page.evaluate(() => window.instances)).toBe(1);
});

test("bad input shows its message in place, and harms no other element", async ({ host }) => {
  const cases = [
    [dag({ ...flink.drawn.job, paralelism: 2 }), "unknown field `paralelism`"],
    ['<flink-dag src="missing.json"></flink-dag>', "missing.json could not be loaded: HTTP 404"],
    ["<flink-dag></flink-dag>", "there is no job"],
    [dag(flink.drawn.job, 'view="graph"'), "use one of stream, job, execution, physical"],
    [dag(flink.drawn.job, 'baseline="embed.js"'), "the baseline:"],
    [dag(flink.drawn.job, 'playground="javascript:void 0"'), "not the address of a web page"],
  ];
  const elements = await host(cases.map(([html]) => html).join("") + dag(flink.drawn.job));
  for (const [index, [, message]] of cases.entries()) {
    await expect(elements.nth(index).getByRole("alert")).toContainText(message);
  }
  await expectIds(elements.last(), flink.drawn.ids);
  await elements.nth(3).evaluate((element) => element.removeAttribute("view"));
  await expectIds(elements.nth(3), flink.drawn.ids);
});

test("a name stays text", async ({ host }) => {
  const name = '"><img src=x></script>';
  const nodes = flink.drawn.job.nodes.map((node) => ({ ...node, name, slotSharingGroup: name }));
  const element = await host(dag({ ...flink.drawn.job, name, nodes }));
  await card(element, "map").click();
  await expect(element.locator("legend")).toHaveText(name);
  for (const view of ["JobGraph", "ExecutionGraph", "Slots", "StreamGraph"]) {
    await element.getByRole("button", { name: view, exact: true }).click();
    await expect(element.locator("img")).toHaveCount(0);
  }
  await expect(card(element, "map").locator(".name")).toHaveText(name);
});

test("the page on how IDs are made shows what its text says", async ({ page }) => {
  await page.goto("./docs/how-ids-are-made.html");
  const elements = page.locator("flink-dag");
  await expect(elements.locator("svg")).toHaveCount(4);
  const source = card(elements.nth(1), "orders").locator(".id");
  await expect(source).toHaveText(flink.drawn.ids.source);
  await card(elements.nth(1), "parse").click();
  await elements.nth(1).getByLabel("Parallelism").fill("3");
  await expect(source).toHaveText(flink.unchained.ids.source);
  await expect(card(elements.nth(2), "filter")).toContainText("has the old ID of totals");
  await expect(card(elements.nth(3), "orders")).toContainText("has the old ID of Source: payments");
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  }
});
