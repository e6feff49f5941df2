// Projects outside the checkout that have the packed package installed, and a browser to look at them with.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join } from "node:path";
import { after } from "node:test";
import { chromium, expect as strictly } from "@playwright/test";
import { preview } from "vite";
import { chromiumPath } from "../../scripts/browser.mjs";
import { root } from "../../scripts/tools.mjs";

export { root };
export const expect = strictly.configure({ timeout: 30_000 });

/** Jobs by name, each with the IDs that real Flink gave its nodes. */
export const flink = Object.fromEntries(
  readFileSync(join(root, "tests/data/browser/edits.jsonl"), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line))
    .map(({ name, job, flink }) => {
      const operators = job.nodes.map(({ id }) => flink.operators.find(({ node }) => node === id));
      return [name, { job, ids: operators.map(({ id }) => id) }];
    }),
);

const scratch = mkdtempSync(join(tmpdir(), "flink-opid-"));
after(() => rmSync(scratch, { recursive: true, force: true }));

/** A folder outside the checkout. */
export class Project {
  /** `template` is a folder of the checkout to start from. */
  constructor(template) {
    this.path = mkdtempSync(join(scratch, "project-"));
    const filter = (path) => !["node_modules", "dist"].includes(basename(path));
    if (template) cpSync(join(root, template), this.path, { recursive: true, filter });
  }

  write(file, content) {
    mkdirSync(dirname(join(this.path, file)), { recursive: true });
    writeFileSync(join(this.path, file), content);
  }

  /** Runs a shell command as a user would, who is not inside an npm script, and returns what it printed. */
  run(command, variables = {}) {
    const own = Object.entries(process.env).filter(
      ([name]) => !/^(npm_(?!config_(registry|cache))|INIT_CWD|NODE_TEST)/.test(name),
    );
    const env = { ...Object.fromEntries(own), ...variables };
    const options = { cwd: this.path, env, encoding: "utf8", maxBuffer: 1e8 };
    const { status, stdout, stderr } = spawnSync("bash", ["-ec", command], options);
    assert.equal(status, 0, `${command}\n${stdout}${stderr}`);
    return stdout.trim();
  }

  /** Packs what is built in the checkout, and installs the tarball beside the project's own dependencies. */
  install(others = "") {
    this.tarball = this.run(`npm pack --silent --ignore-scripts "${root}"`).split("\n").pop();
    this.run(
      `npm install --ignore-scripts --prefer-offline --no-audit --no-fund ./${this.tarball} ${others}`,
    );
  }

  /** Serves a folder of the project as plain files, and calls `look` with a page that shows `path`. */
  async visit(folder, path, look) {
    const server = await preview({
      configFile: false,
      root: this.path,
      appType: "mpa",
      logLevel: "error",
      build: { outDir: folder },
      preview: { host: "127.0.0.1", port: 0 },
    });
    await open(server.resolvedUrls.local[0] + path, look).finally(() => server.close());
  }
}

/** Calls `look` with a page that shows `url`, and fails if the page throws. */
export async function open(url, look) {
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  try {
    const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    // A site's theme may name a CDN, which the tests do not need.
    await page.route(/^https?:\/\/(?!127\.0\.0\.1:)/, (route) => route.abort());
    await page.goto(url);
    await look(page);
    assert.deepEqual(errors, []);
  } finally {
    await browser.close();
  }
}
