// The packed tarball in each environment. The project in consumer/ configures nothing for it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { need } from "../../scripts/tools.mjs";
import { sample } from "../docs/markdown.mjs";
import { expect, flink, open, Project, root } from "./support.mjs";

const { job, ids } = flink.drawn;
const project = new Project("tests/install/consumer");
const urlOf = (file) => pathToFileURL(join(project.path, file)).href;

before(() => {
  project.write("job.js", `export const job = ${JSON.stringify(job)};`);
  project.install();
});

async function expectIdsOnPageAndInWorker(page) {
  await expect(page.locator("#page")).toHaveText(ids.join(" "));
  await expect(page.locator("#worker")).toHaveText(ids.join(" "));
  await expect(page.locator("#catalogue")).toContainText("filter");
  await expect(page.locator("flink-dag .id")).toHaveText(ids);
}

test("it has no dependencies, and passes publint and are-the-types-wrong", () => {
  const manifest = JSON.parse(
    readFileSync(join(project.path, "node_modules/flink-opid/package.json"), "utf8"),
  );
  assert.deepEqual(
    Object.keys(manifest).filter((key) => /dependencies/i.test(key)),
    ["devDependencies"],
  );
  project.run(`npx publint run --strict ${project.tarball}`);
  project.run(`npx attw ${project.tarball}`);
});

test("Node: import, and require on releases that cannot require a module", () => {
  const print = `console.log(analyze(${JSON.stringify(job)}).operators.map(({ id }) => id).join(" "));`;
  project.write("import.mjs", `import { analyze } from "flink-opid"; import "flink-opid/embed.js"; ${print}`);
  project.write("require.cjs", `const { analyze } = require("flink-opid"); ${print}`);
  assert.equal(project.run("node import.mjs"), ids.join(" "));
  const flag = process.features.require_module ? "--no-experimental-require-module" : "";
  assert.equal(project.run(`node ${flag} require.cjs`), ids.join(" "));
});

test("flink-opid/assemble, by import and by require", () => {
  const print = `console.log(assemble(${readFileSync(join(root, "examples/jobs/totals.json"))}).files.map(({ path }) => path))`;
  project.write("assemble.mjs", `import { assemble } from "flink-opid/assemble"; ${print}`);
  project.write("assemble.cjs", `const { assemble } = require("flink-opid/assemble"); ${print}`);
  for (const file of ["assemble.mjs", "assemble.cjs"]) assert.match(project.run(`node ${file}`), /pom\.xml/);
});

test("the types take what is right and refuse what is wrong", () => {
  project.run("cp types.mts types.cts && npx tsc --noEmit --strict --module node16 types.mts types.cts");
});

test("Vite's development server", async () => {
  const vite = await import(pathToFileURL(createRequire(join(project.path, "job.js")).resolve("vite")));
  const options = { root: project.path, logLevel: "error", server: { host: "127.0.0.1", port: 0 } };
  // The page in svelte-flow/ is another project's.
  const server = await (
    await vite.createServer({ ...options, optimizeDeps: { entries: "index.html" } })
  ).listen();
  await open(server.resolvedUrls.local[0], expectIdsOnPageAndInWorker).finally(() => server.close());
});

test("Vite's build", async () => {
  project.run("npx vite build");
  await project.visit("dist", "", expectIdsOnPageAndInWorker);
});

test("webpack", async () => {
  project.run("node webpack.js");
  project.write("dist/index.html", readFileSync(join(project.path, "index.html")));
  await project.visit("dist", "", expectIdsOnPageAndInWorker);
});

test("a script tag on a page from disk", async () => {
  project.write("classic.html", sample("docs/package.md", "<script src="));
  await open(urlOf("classic.html"), async (page) => {
    await expect(page).toHaveTitle(/^1\.13 .* 2\.3/);
    const { operators } = await page.evaluate((job) => flinkOpid.analyze(job), job);
    assert.deepEqual(
      operators.map(({ id }) => id),
      ids,
    );
  });
});

test("a module script and a classic worker, with no bundler", async () => {
  project.write("blank.html", "<!doctype html>");
  await project.visit(".", "blank.html", async (page) => {
    const found = await page.evaluate(async (job) => {
      const folder = new URL("node_modules/flink-opid/dist/", location.href);
      const code = `importScripts("${folder}classic/flink-opid.js"); onmessage = ({ data }) => postMessage(flinkOpid.analyze(data));`;
      const worker = new Worker(URL.createObjectURL(new Blob([code])));
      worker.postMessage(job);
      const { data } = await new Promise((resolve) => worker.addEventListener("message", resolve));
      const { analyze } = await import(`${folder}index.js`);
      return [analyze(job), data].map(({ operators }) => operators.map(({ id }) => id));
    }, job);
    assert.deepEqual(found, [ids, ids]);
  });
});

test("Svelte Flow's saved graph gives Flink's IDs", async () => {
  project.run("npx vite build svelte-flow");
  await project.visit("svelte-flow/dist", "", async (page) => {
    await expect(page.locator(".svelte-flow__edge")).toHaveCount(job.edges.length);
    await page.getByRole("button", { name: "Analyse" }).click();
    await expect(page.locator("output")).toHaveText(ids.join(" "));
  });
});

/** Has `draw` turn each view's export into SVG, in which an awkward name must stand as it was written. */
async function assertNameSurvives(format, page, draw) {
  const { exportJob } = await import(urlOf("node_modules/flink-opid/dist/index.js"));
  const name = '"]<b>*a*</b> `b` $$c$$ fa:fa-d #e; &amp; %%{f}%% \\N 订单';
  const nodes = job.nodes.map((node) => (node.id === "aggregate" ? { ...node, name } : node));
  for (const view of ["stream", "job", "execution", "physical"]) {
    await page.setContent(await draw(exportJob({ ...job, nodes }, format, { view })));
    // Mermaid wraps lines at spaces.
    const drawn = (await page.locator("svg").textContent()).replaceAll(" ", "");
    assert.ok(drawn.includes(name.replaceAll(" ", "")), `${view}: ${drawn.slice(-900)}`);
  }
}

test("Mermaid draws each view, and a name stays text", () =>
  open("about:blank", async (page) => {
    await page.addScriptTag({ path: join(project.path, "node_modules/mermaid/dist/mermaid.min.js") });
    const draw = (text) => page.evaluate(async (text) => (await mermaid.render("picture", text)).svg, text);
    await assertNameSurvives("mermaid", page, draw);
  }));

test("Graphviz draws each view, and a name stays text", () => {
  need("dot", "graphviz");
  const draw = (input) => execFileSync("dot", ["-Tsvg"], { input, encoding: "utf8" });
  return open("about:blank", (page) => assertNameSurvives("dot", page, draw));
});
