// The recipes of docs/embed.md, each built by the real site generator.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { need } from "../../scripts/tools.mjs";
import { sample } from "../docs/markdown.mjs";
import { expect, flink, Project, root } from "./support.mjs";

/** A site with these files of the recipe, and with the embed and a job in `assets`. */
function site(assets, ...files) {
  const project = new Project();
  project.write("package.json", "{}");
  project.install();
  project.run(`mkdir -p ${assets} && cp node_modules/flink-opid/dist/classic/embed.js ${assets}`);
  project.write(`${assets}/orders.json`, readFileSync(join(root, "examples/jobs/orders.json")));
  for (const file of files) project.write(file, sample("docs/embed.md", file));
  return project;
}

/** Each job of the recipes starts with a source that has one chained output. */
const showsIds = (count) => (page) =>
  expect(page.locator("flink-dag .id", { hasText: flink.drawn.ids[0] })).toHaveCount(count);

test("plain HTML", () => site(".", "index.html").visit(".", "", showsIds(2)));

test("Hugo", async () => {
  need("hugo");
  const project = site("static", "layouts/_default/_markup/render-codeblock-flink.html", "content/orders.md");
  project.write("hugo.toml", "");
  project.write("layouts/_default/single.html", "<!doctype html>{{ .Content }}");
  project.run("hugo");
  await project.visit("public", "orders/", async (page) => {
    await showsIds(1)(page);
    await expect(page.getByRole("button", { name: "JobGraph", pressed: true })).toBeVisible();
  });
});

test("MkDocs", async () => {
  need("mkdocs");
  const project = site("docs", "mkdocs.yml", "docs/orders.md");
  // The default theme would want its highlighter from a CDN.
  project.run("echo '\ntheme: { name: mkdocs, highlightjs: false }' >> mkdocs.yml && mkdocs build --strict");
  await project.visit("site", "orders/", showsIds(1));
});

test("Docusaurus", async () => {
  const project = site("static", "docusaurus.config.js", "docs/index.mdx");
  project.install("@docusaurus/core@3.10.2 @docusaurus/preset-classic@3.10.2 react@19 react-dom@19");
  project.run("npx docusaurus build --no-minify");
  await project.visit("build", "", showsIds(1));
});
