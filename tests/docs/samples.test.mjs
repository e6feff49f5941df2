// Runs every code sample in the README and the docs. A page runs from top to bottom in a copy of examples/jobs.
//
//   title="FILE"   writes that file for the samples below it
//   json           must be a job or a plan
//   console        `$ command` and its output, where … stands for anything; `# exits 1` gives the exit code
//   sh             must succeed
//   js             must succeed, and print what each `console.log(…); // comment` says
//   text           is not code
//
// Any other sample has `<!-- run by FILE -->` above it, and that file holds its lines or reads it with `sample()`.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { test } from "node:test";
import { root, run, targetFolder } from "../../scripts/tools.mjs";
import { sample, samples } from "./markdown.mjs";

run("cargo", ["build", "--locked", "--quiet"]);
const env = { ...process.env, PATH: join(targetFolder(), "debug") + delimiter + process.env.PATH };
const pages = [
  "README.md",
  ...readdirSync(join(root, "docs"))
    .filter((file) => file.endsWith(".md"))
    .map((file) => `docs/${file}`),
];

function workFolder(context) {
  const folder = mkdtempSync(join(tmpdir(), "flink-opid-"));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(join(root, "examples/jobs"), folder, { recursive: true });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(root, join(folder, "node_modules/flink-opid"), "junction");
  return folder;
}

/** Returns both outputs, as a terminal would show them. */
function shell(cwd, script, { input, exits = 0 } = {}) {
  const args = ["-eo", "pipefail", "-c", `exec 2>&1\n${script}`];
  const { status, stdout } = spawnSync("bash", args, { cwd, env, input, encoding: "utf8" });
  assert.equal(status, exits, `${script}\n${stdout}`);
  return stdout;
}

function assertShows(printed, shown) {
  const pieces = shown.trim().split(/\s*…\s*/);
  const pattern = pieces.map((piece) =>
    piece.replace(/[^\w\s]/g, (mark) => (mark < "\x80" ? `\\${mark}` : mark)),
  );
  assert.ok(
    new RegExp(`^${pattern.join("[^]*?")}$`).test(printed.trim()),
    `printed:\n${printed}\nshown:\n${shown}`,
  );
}

const runners = {
  text() {},
  json: (folder, input) => shell(folder, "opid ids -", { input }),
  sh: shell,
  console(folder, text) {
    assert.match(text, /^\$ /);
    for (const step of text.split(/^\$ /m).slice(1)) {
      const [, command, shown] = /^((?:.*\\\n)*.*)([\s\S]*)/.exec(step);
      assertShows(shell(folder, command, { exits: Number(/# exits (\d)$/.exec(command)?.[1] ?? 0) }), shown);
    }
  },
  js(folder, input) {
    const printed = shell(folder, `node --input-type=${input.includes("require(") ? "commonjs" : "module"}`, {
      input,
    });
    const promised = [...input.matchAll(/console\.log\(.*\); \/\/ (.*)/g)].map(([, line]) => line);
    assertShows(printed, ["", ...promised, ""].join("…"));
  },
};

function assertRunBy(page, { runBy, title, text }) {
  const runner = readFileSync(join(root, runBy), "utf8");
  const strings = [...runner.matchAll(/"[^"\n]*"|'[^'\n]*'/g)].map(([string]) => string.slice(1, -1));
  const others = samples(page).filter((other) => other.text !== text);
  const singlesOut = (needle) =>
    needle.length > 7 && text.includes(needle) && !others.some((other) => other.text.includes(needle));
  const namesIt = strings.some((string) => string === title || singlesOut(string));
  const holdsIt = text.split("\n").every((line) => runner.includes(line.trim()));
  assert.ok((runner.includes(`"${page}"`) && namesIt) || holdsIt, `${runBy} does not run\n${text}`);
}

for (const page of pages) {
  test(`the samples of ${page}`, (context) => {
    const folder = workFolder(context);
    const all = samples(page);
    for (const [index, { language, title, runBy, text }] of all.entries()) {
      if (title) {
        mkdirSync(dirname(join(folder, title)), { recursive: true });
        writeFileSync(join(folder, title), `${text}\n`);
      }
      if (runBy) assertRunBy(page, all[index]);
      else if (title)
        assert.ok(
          all.slice(index + 1).some((later) => later.text.includes(title)),
          `nothing uses ${title}`,
        );
      else (runners[language] ?? assert.fail(`nothing runs this ${language} sample:\n${text}`))(folder, text);
    }
  });

  test(`the links of ${page}`, () => {
    for (const [, target] of readFileSync(join(root, page), "utf8").matchAll(
      /\]\((?!https?:|#)([^)#]+)[^)]*\)/g,
    )) {
      assert.ok(existsSync(join(root, dirname(page), target)), `there is no ${target}`);
    }
  });
}

test("the CI recipe fails a pull request that would lose state, and passes it once it is repaired", (context) => {
  const folder = workFolder(context);
  const [, step] = sample("docs/cli.md", ".github/workflows/state.yml").split("run: |\n");
  const check = `export GITHUB_BASE_REF=main GITHUB_STEP_SUMMARY=summary.md RUNNER_TEMP=.\n${step}`;
  shell(
    folder,
    `git init --quiet && cp upgrade/old.json job.json && git add job.json
    git -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit --quiet --message job
    git update-ref refs/remotes/origin/main HEAD`,
  );
  shell(folder, `cp upgrade/new.json job.json\n${check}`, { exits: 1 });
  assert.match(readFileSync(join(folder, "summary.md"), "utf8"), /totals/);
  shell(folder, `opid fix upgrade/new.json --before upgrade/old.json --json > job.json\n${check}`);
});
