// The playground as a user works it, and real Flink's answers to compare it with.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { test as base, expect } from "@playwright/test";

export { expect };

export const dataPath = (name) => fileURLToPath(new URL(`../data/${name}`, import.meta.url));
export const data = (name) => readFileSync(dataPath(name), "utf8");

const idsByNode = (operators) =>
  Object.fromEntries(
    operators.filter(({ role = "main" }) => role === "main").map(({ node, id }) => [node, id]),
  );

/** The IDs in one of Flink's `expected.json` files. */
export const expectedIds = (name) => idsByNode(JSON.parse(data(name)).operators);

/** Jobs by name, each with the IDs that Flink gave it. */
export const flink = Object.fromEntries(
  data("browser/edits.jsonl")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ name, flink, ...rest }) => [name, { ...rest, ...flink, ids: idsByNode(flink.operators) }]),
);

export class Playground {
  constructor(page) {
    this.page = page;
    this.title = page.getByTestId("title");
    this.cards = page.locator(".svelte-flow__node");
    this.inspector = page.getByRole("complementary");
    this.drawer = page.getByRole("region", { name: "Details" });
  }

  node = (id) => this.page.locator(`.svelte-flow__node[data-id="${id}"]`);
  edge = (from, to) => this.page.getByRole("group", { name: `Edge from ${from} to ${to}`, exact: true });
  field = (label) => this.inspector.getByLabel(label, { exact: true });
  button = (name) => this.page.getByRole("button", { name, exact: true });

  /** The text of one part of each card, by node. */
  parts(testId) {
    return this.page
      .getByTestId(testId)
      .evaluateAll((parts) =>
        Object.fromEntries(
          parts.map((part) => [part.closest("[data-id]").dataset.id, part.textContent.trim()]),
        ),
      );
  }

  expectParts = (testId, parts) => expect.poll(() => this.parts(testId)).toEqual(parts);
  expectIds = (ids) => this.expectParts("id", ids);

  /** For a plan whose counter ids are not those of the run that gave `ids`. */
  expectIdsInAnyOrder = (ids) =>
    expect.poll(async () => Object.values(await this.parts("id")).sort()).toEqual(Object.values(ids).sort());

  async choose(menu, item) {
    await this.button(menu).click();
    await this.page.locator(":popover-open").getByRole("button", { name: item }).first().click();
  }

  async openTab(name) {
    const tab = this.drawer.getByRole("button", { name: new RegExp(`^${name}`) }).first();
    if ((await tab.getAttribute("aria-expanded")) === "false") await tab.click();
  }

  async jobTitles() {
    await this.button("Jobs").click();
    const titles = await this.page
      .getByRole("list", { name: "Your jobs" })
      .locator(".item > span")
      .allTextContents();
    await this.page.keyboard.press("Escape");
    return titles.sort();
  }

  /** Pastes onto the page through the real clipboard. */
  async paste(content) {
    const text = typeof content === "string" ? content : JSON.stringify(content);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.getByRole("heading", { level: 1 }).click();
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  clipboard = () => this.page.evaluate(() => navigator.clipboard.readText());

  async dropFile(name, content) {
    const dataTransfer = await this.page.evaluateHandle(
      ([name, bytes]) => {
        const transfer = new DataTransfer();
        transfer.items.add(new File([new Uint8Array(bytes)], name));
        return transfer;
      },
      [name, [...Buffer.from(content)]],
    );
    await this.page.locator("main").dispatchEvent("drop", { dataTransfer });
  }

  /** Drops files or folders from the disk, as a file manager does. */
  async dropPaths(...files) {
    const browser = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await browser.send("Input.dispatchDragEvent", { type, x: 300, y: 300, data });
    }
  }

  /** The text of the file that a choice in the Export menu downloads. */
  async exported(item) {
    return String(await this.downloaded(() => this.choose("Export", item)));
  }

  async downloaded(act) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), act()]);
    return readFileSync(await download.path());
  }

  /** Drags with the mouse between elements or points. */
  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await middleOf(from)));
    await mouse.down();
    const [x, y] = await middleOf(to);
    await mouse.move(x - 4, y, { steps: 4 });
    await mouse.move(x, y, { steps: 2 });
    await mouse.up();
  }

  connect(from, to) {
    return this.drag(this.node(from).getByLabel("Output"), this.node(to).getByLabel("Input 1"));
  }

  async selectEdge(from, to) {
    await this.page.mouse.click(...(await middleOf(this.edge(from, to).locator("path").first())));
  }
}

async function middleOf(target) {
  if (Array.isArray(target)) return target;
  const { x, y, width, height } = await target.evaluate((element) =>
    element.getBoundingClientRect().toJSON(),
  );
  return [x + width / 2, y + height / 2];
}

/** Every test with `app` also fails on an uncaught error, a logged one, or a request to another origin. */
export const test = base.extend({
  app: async ({ page, baseURL }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== new URL(baseURL).origin) faults.push(request.url());
    });
    await page.goto("./");
    const app = new Playground(page);
    await app.title.waitFor();
    await use(app);
    expect(faults).toEqual([]);
  },
});
