import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { transformSync } from "esbuild";
import * as opid from "flink-opid";
import { catalogue, inspect } from "flink-opid/assemble";
import { parse } from "svelte/compiler";

const folder = new URL("../../www/src/", import.meta.url);
const chinese = JSON.parse(readFileSync(new URL("language/zh-Hans.json", folder), "utf8"));

/** The keys of the `t` templates and `count` calls in a syntax tree. */
function keysIn(node) {
  if (typeof node !== "object" || node === null) return [];
  const inner = Object.values(node).flatMap(keysIn);
  if (node.callee?.name === "count") return [`# ${node.arguments[1].value}`, ...inner];
  if (node.tag?.name !== "t") return inner;
  return [
    node.quasi.quasis.map(({ value }, index) => (index ? `{${index - 1}}` : "") + value.cooked).join(""),
    ...inner,
  ];
}

test("every text of the playground has a Chinese one, with the same values in it", () => {
  const keys = readdirSync(folder, { recursive: true })
    .filter((path) => /\.(ts|svelte)$/.test(path))
    .flatMap((path) => {
      const source = readFileSync(new URL(path, folder), "utf8");
      const component = path.endsWith(".ts") ? `<script module lang="ts">${source}</script>` : source;
      return keysIn(parse(component, { modern: true }));
    });
  assert.ok(keys.length > 0);
  assert.deepEqual(
    [...new Set(keys)].filter((key) => !Object.hasOwn(chinese, key)),
    [],
  );
  const places = (text) => text.match(/\{\d\}|#/g)?.sort() ?? [];
  for (const [key, text] of Object.entries(chinese))
    assert.deepEqual([key, places(text)], [key, places(key)]);
});

const patterns = JSON.parse(readFileSync(new URL("language/library.zh-Hans.json", folder), "utf8"));
const { code } = transformSync(readFileSync(new URL("language/patterns.ts", folder), "utf8"), {
  loader: "ts",
});
const translate = (await import(`data:text/javascript,${encodeURIComponent(code)}`)).translator(patterns);

const data = (path) => new URL(`../data/${path}`, import.meta.url);
const json = (path) => JSON.parse(readFileSync(data(path), "utf8"));
const lines = (path) => readFileSync(data(path), "utf8").trim().split("\n");

function sentencesAbout(job) {
  const { diagnostics, assumptions, operators } = opid.analyze(job);
  const ids = operators.map(({ id }) => id).slice(0, 3);
  const found = [{ job }, {}].map((clues) => opid.which(`${ids} ${"0".repeat(32)}`, clues));
  return [
    ...[...diagnostics, ...inspect(job).diagnostics].flatMap(({ message, fix }) => [
      message,
      fix.description,
    ]),
    ...assumptions.map(({ question }) => question),
    ...opid.explain(job).edges.map(({ reason }) => reason),
    ...opid.execution(job).caveats,
    ...found.flatMap(({ matches, advice }) => [advice, ...matches.map(({ description }) => description)]),
  ];
}

function sentencesAboutUpgrade(name) {
  const [before, after] = ["before", "after"].map((side) => json(`upgrades/${name}/${side}.json`));
  const savepoint = opid.readSavepoint(readFileSync(data(`upgrades/${name}/_metadata`)));
  return [{ before }, { savepoint }, { before, savepoint }].flatMap((deployed) => {
    const { findings, caveat } = opid.checkRestore(after, deployed);
    const { changes, unrepaired } = opid.fixRestore(after, { ...deployed, before });
    const told = [...findings, ...changes, ...unrepaired];
    return [
      caveat,
      ...told.flatMap(({ message, cause, advice, reason }) => [message, cause, advice, reason]),
    ];
  });
}

test("what the library says about the recorded jobs, plans and upgrades, and its catalogue, has a Chinese text", () => {
  const plans = readdirSync(data("plans"), { recursive: true }).filter(
    (path) => /\/(rest-)?plan\.json$/.test(path) && !/batch/.test(path),
  );
  const jobs = [
    ...lines("jobs/2.3.jsonl")
      .slice(0, 60)
      .map((line) => JSON.parse(line).job),
    ...plans.map((path) => opid.importJob(readFileSync(data(`plans/${path}`), "utf8"))),
    ...catalogue().map(({ kind }) => ({ format: 1, nodes: [{ id: "bare", kind }], edges: [] })),
  ];
  const sentences = new Set([
    ...jobs.flatMap(sentencesAbout),
    ...readdirSync(data("upgrades")).flatMap(sentencesAboutUpgrade),
    ...catalogue().flatMap(({ summary, settings }) => [summary, ...settings.map(({ help }) => help)]),
  ]);
  // A name on its own has nothing to translate.
  const english = [...sentences].filter(
    (text) => text && !/^`[^`]*`$/.test(text) && translate(text) === text,
  );
  assert.ok(sentences.size > 500);
  assert.deepEqual(english, []);
});

test("no pattern has words that the library no longer has", () => {
  const crate = new URL("../../src/", import.meta.url);
  const files = readdirSync(crate, { recursive: true }).filter((path) => path.endsWith(".rs"));
  files.push("../www/src/link.ts");
  const source = files
    .map((path) => readFileSync(new URL(path, crate), "utf8").replace(/\\\n\s*|\\/g, ""))
    .join();
  const phrases = Object.keys(patterns).flatMap((pattern) => pattern.split(/\{.\}|[{}]/));
  const isLong = (phrase) => phrase.trim().split(" ").length > 7;
  assert.deepEqual(
    phrases.filter((phrase) => isLong(phrase) && !source.includes(phrase.trim())),
    [],
  );
});

test("a name stays as it is, and so does a sentence that is known only in part", () => {
  assert.equal(translate("`the job` and `a, and b` were removed"), "`the job` 和 `a, and b` 被删除了");
  const unknown = "`a` is no longer chained behind `b`: some new rule";
  assert.equal(translate(unknown), unknown);
});
