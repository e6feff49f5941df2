// @ts-check
// Takes the README's picture: a filter has been inserted into a deployed job.

import { join } from "node:path";
import { withPlayground } from "./site.mjs";
import { root } from "./tools.mjs";

await withPlayground(
  async (page) => {
    await page.getByRole("button", { name: "Mark as deployed" }).click();
    await page.getByRole("group", { name: "Edge from payments to parse" }).press("Enter");
    await page.getByRole("button", { name: "Filter", exact: true }).click();
    await page.locator('[data-id="totals"]').click();
    await page.getByRole("button", { name: "Why this ID?" }).click();
    await page.getByRole("button", { name: "Show the whole job" }).click();
    await page.getByRole("heading", { level: 1 }).click();
    // The view glides into place.
    await page.waitForTimeout(600);
    await page.screenshot({ path: join(root, "docs/playground.png") });
  },
  { viewport: { width: 1440, height: 840 }, deviceScaleFactor: 1.5 },
);
