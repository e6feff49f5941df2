// @ts-check
// Adds the embed to the static site, and the page on how IDs are made, whose jobs become <flink-dag> elements.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Marked, Renderer } from "marked";
import { root } from "./tools.mjs";

const site = join(root, "www/dist");
cpSync(fileURLToPath(import.meta.resolve("flink-opid/embed.js")), join(site, "embed.js"));
cpSync(join(root, "www/docs/page.css"), join(site, "docs/page.css"));

// A `json live` block is drawn, and compared with the `json baseline` block before it. Its text stays, for
// a reader with no JavaScript.
let baseline = "";
const markdown = new Marked({
  renderer: {
    code(block) {
      if (block.lang === "json baseline") {
        baseline = `<script type="application/json" data-baseline>${block.text.replaceAll("<", "\\u003c")}</script>`;
        return "";
      }
      if (block.lang !== "json live") return false;
      const element = `<flink-dag playground="../">${Renderer.prototype.code.call(this, block)}${baseline}</flink-dag>`;
      baseline = "";
      return element;
    },
  },
});

const text = await markdown.parse(readFileSync(join(root, "docs/how-ids-are-made.md"), "utf8"));
const page = readFileSync(join(root, "www/docs/page.html"), "utf8");
writeFileSync(
  join(site, "docs/how-ids-are-made.html"),
  page.replace("<main>", () => `<main>${text}`),
);
