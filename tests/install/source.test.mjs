// Installs from source, outside the checkout.

import assert from "node:assert/strict";
import { join } from "node:path";
import { before, test } from "node:test";
import { targetFolder } from "../../scripts/tools.mjs";
import { sample } from "../docs/markdown.mjs";
import { flink, Project, root } from "./support.mjs";

const { job, ids } = flink.drawn;
const clone = new Project();
// Cargo takes one copy of the crate for another. In the checkout's own target folder, a copy's build would
// replace the checkout's, and outlive the files that it points to.
const variables = { CLONE: clone.path, CARGO_TARGET_DIR: join(targetFolder(), "install") };

// A repository of the files as they are now, committed or not.
before(() =>
  clone.run(`
    git -C "${root}" ls-files -z --cached --others --exclude-standard | tar -C "${root}" --null --ignore-failed-read -T - -c | tar -x --touch
    git init --quiet && git add --all
    git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet --message snapshot`),
);

function consumer() {
  const project = new Project();
  project.write("job.json", JSON.stringify(job));
  return project;
}

const idsIn = (analysis) => JSON.parse(analysis).operators.map(({ id }) => id);

/** Runs a `cargo install` command in `folder`, unoptimised for speed, and then the program. */
function assertInstalls(command, folder) {
  const project = consumer();
  clone.run("cargo clean --quiet --package flink-opid", variables);
  const printed = project.run(
    `cd "${folder}" && ${command} --debug --root "${project.path}" 2>&1`,
    variables,
  );
  assert.match(printed, /Compiling flink-opid/);
  assert.deepEqual(idsIn(project.run("bin/opid ids job.json --json")), ids);
}

test("npm install from git builds the package and the embed", () => {
  const project = consumer();
  project.write("package.json", "{}");
  project.run(sample("docs/package.md", "npm install"), variables);
  const print = 'JSON.stringify(require("flink-opid").analyze(require("./job.json")))';
  assert.deepEqual(idsIn(project.run(`node --require flink-opid/embed.js --print '${print}'`)), ids);
});

test("cargo install --path", () =>
  assertInstalls(sample("docs/cli.md", "cargo install --locked --path"), clone.path));

test("cargo install --git", () => {
  const project = new Project();
  assertInstalls(sample("docs/cli.md", 'cargo install --locked --git "file:'), project.path);
});

test("the crate from cargo package", () => {
  const project = new Project();
  project.run(`cargo package --no-verify --manifest-path "$CLONE/Cargo.toml" --target-dir out`, variables);
  project.run("tar -xf out/package/flink-opid-*.crate --strip-components=1");
  assertInstalls("cargo install --locked --path .", project.path);
});
