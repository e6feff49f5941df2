import { deflateRawSync, inflateRawSync } from "node:zlib";
import { expect, flink, test } from "./playground.mjs";

const fragment = (text) => `#job=${deflateRawSync(text).toString("base64url")}`;

test("a copied link holds the deflated document", async ({ app, page }) => {
  await app.paste(flink.unicode.job);
  await app.choose("Export", "Copy a link");
  await expect(page.getByRole("status")).toContainText("Copied");
  const [address, packed] = (await app.clipboard()).split("#job=");
  expect(address).toBe(page.url());
  expect(JSON.parse(inflateRawSync(Buffer.from(packed, "base64url")))).toMatchObject(flink.unicode.job);
});

test("a link opens beside the user's work, and only once", async ({ app, page }) => {
  await app.paste({ ...flink.drawn.job, name: "Mine" });
  await page.goto("about:blank");
  await page.goto(`./${fragment(JSON.stringify({ ...flink.unicode.job, name: "Linked" }))}`);
  await app.expectIds(flink.unicode.ids);
  await page.reload();
  await app.expectIds(flink.unicode.ids);
  expect(await app.jobTitles()).toEqual(["Linked", "Mine"]);
});

test("a link that is cut off or inflates too far is refused", async ({ app, page }) => {
  await app.paste(flink.drawn.job);
  await page.goto(`./${fragment(JSON.stringify(flink.unicode.job)).slice(0, -20)}`);
  await expect(page.getByRole("alert")).toContainText("cut off");
  await page.goto(`./${fragment(" ".repeat(50e6))}`);
  await expect(page.getByRole("alert").last()).toContainText("at most 8 MB");
  await app.expectIds(flink.drawn.ids);
});

test("the copied iframe can be edited, and stores nothing", async ({ app, page, context }) => {
  const name = '"><b>Mine';
  await app.paste({ ...flink.filtered.job, name });
  await app.choose("Export", "Copy an iframe");
  await expect(page.getByRole("status")).toContainText("Copied");
  const stored = await page.evaluate(() => ({ ...localStorage }));

  const host = await context.newPage();
  const body = await app.clipboard();
  await host.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await host.goto("./host.html");
  await expect(host.locator("iframe")).toHaveAttribute("title", name);
  const frame = host.frameLocator("iframe");
  const sink = frame.locator('.svelte-flow__node[data-id="sink"]');
  await sink.click();
  await frame.getByLabel("Parallelism", { exact: true }).fill("1");
  await expect(sink).toContainText(flink.narrowed.ids.sink);
  await host.reload();
  await expect(sink).toContainText(flink.filtered.ids.sink);
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);

  const [opened] = await Promise.all([
    context.waitForEvent("page"),
    frame.getByText("Open in playground").click(),
  ]);
  await expect(opened.getByRole("button", { name: "Jobs" })).toHaveText(name);
});

test("a frame's address chooses its view and theme", async ({ app, page }) => {
  await page.goto(`./?embed&view=job&theme=dark${fragment(JSON.stringify(flink.drawn.job))}`);
  await app.expectIdsInAnyOrder(flink.drawn.vertices.map(({ id }) => id));
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
});

test("the embed code shows the job in another page", async ({ app, page, context }) => {
  const nodes = flink.drawn.job.nodes.map((node) => ({ ...node, name: "</script><!--" }));
  await app.paste({ ...flink.drawn.job, nodes });
  await app.choose("Export", "Copy embed code");
  await expect(page.getByRole("status")).toContainText("Copied");
  const host = await context.newPage();
  const body = await app.clipboard();
  await host.route("**/host.html", (route) => route.fulfill({ contentType: "text/html", body }));
  await host.goto("./host.html");
  await expect(host.locator("flink-dag svg").first()).toContainText(flink.drawn.ids.aggregate);
});
