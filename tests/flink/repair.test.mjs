// Real programs go the whole way: run, savepoint, edit, `opid fix`, paste its Java, restore.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { before, describe, test } from "node:test";
import { flinkHome, javaArguments } from "./support/distribution.mjs";
import { jarOf, stateProcessorJar } from "./support/jars.mjs";
import { opid, opidJson, savepointAt } from "./support/opid.mjs";
import { onEachRelease } from "./support/oracle.mjs";
import { scratch } from "./support/scratch.mjs";

const range = (length, from = 0) => Array.from({ length }, (_, index) => from + index);
const ascending = (numbers) => numbers.toSorted((a, b) => a - b);

function written(name, text) {
  const path = join(scratch(), name);
  writeFileSync(path, text);
  return path;
}

/** The lines that a FileSink has committed, as `[number, rank]`. */
function committed(folder) {
  const parts = readdirSync(folder, { recursive: true }).filter((path) => basename(path).startsWith("part-"));
  const lines = parts.flatMap((part) => readFileSync(join(folder, part), "utf8").split("\n").slice(0, -1));
  return lines.map((line) => line.split(" ").map(Number));
}

/** Pastes each call that `opid fix` prints behind the `name()` of its operator, or in place of `sinkTo`. */
function pasted(source, report) {
  let name;
  return report.split("\n").reduce((text, line) => {
    name = /^(?:Source: )?(\w+)(?:: Writer)? {2}\(node /.exec(line)?.[1] ?? name;
    const call = /^ {4}(\..+?) {2}\/\/ /.exec(line)?.[1];
    if (call?.startsWith(".sinkTo")) return text.replace(".sinkTo(sink)", call);
    return call ? text.replace(`.name("${name}")`, `$&${call}`) : text;
  }, source);
}

onEachRelease(({ release, ask }) => {
  async function run(method, question) {
    const answer = await ask(method, { folder: scratch(), ...question });
    assert.ifError(answer.error);
    return answer;
  }

  function capture({ jar, args, parallelism }) {
    const out = join(scratch(), "job.json");
    const flags = ["--flink-home", flinkHome(release), "-p", parallelism, "-o", out];
    const { status, stderr } = opid(["capture", jar, ...flags, "--", ...args]);
    assert.equal(status, 0, stderr);
    return out;
  }

  describe("a FileSource part-way through its splits, RocksDB state and a FileSink, after a filter is added", () => {
    const [FILES, LINES] = [8, 500];
    const input = scratch();
    const addFilter = (source) =>
      source.replace('.name("numbers")', '$&.filter(line -> !line.isEmpty()).name("filled").startNewChain()');
    const ledger = (edit, ...args) => ({
      jar: jarOf(release, "Ledger", [], edit),
      args: [input, ...args],
      parallelism: 2,
    });

    before(() => {
      for (const file of range(FILES))
        writeFileSync(join(input, `${file}`), range(LINES, file * LINES).join("\n"));
    });

    /** A savepoint in the middle of a reader's second file, with nothing committed yet. */
    async function deployed() {
      const output = scratch();
      const job = ledger(undefined, output, `${1.2 * LINES}`);
      const { path } = await run("Jars.save", { ...job, until: "braking" });
      assert.deepEqual(committed(output), []);
      return { job, output, savepoint: path };
    }

    test("repaired, it writes every record once, with the rank that its key had reached", async () => {
      const { job, output, savepoint } = await deployed();
      const baseline = ["--before", capture(job), "--savepoint", savepoint];
      const edited = capture(ledger(addFilter, output));
      assert.equal(opid(["check", edited, ...baseline]).status, 1);
      await assert.rejects(run("Jars.finish", { ...ledger(addFilter, output), savepoint }), /Cannot map/);

      const fix = opid(["fix", edited, ...baseline]);
      assert.equal(fix.status, 0, fix.stdout);
      const repaired = ledger((source) => pasted(addFilter(source), fix.stdout), output);
      assert.equal(opidJson(["check", capture(repaired), ...baseline, "--json"]).verdict, "safe");
      await run("Jars.finish", { ...repaired, savepoint });

      const lines = committed(output);
      assert.deepEqual(ascending(lines.map(([number]) => number)), range(FILES * LINES));
      for (const digit of range(10)) {
        const ranks = lines.filter(([number]) => number % 10 === digit).map(([, rank]) => rank);
        assert.deepEqual(ascending(ranks), range((FILES * LINES) / 10, 1));
      }
    });

    test("with its source pinned by setUidHash instead, it starts and repeats records", async () => {
      const { job, output, savepoint } = await deployed();
      const baseline = ["--before", capture(job), "--savepoint", savepoint];
      const { stdout } = opid(["fix", capture(ledger(addFilter, output)), ...baseline]);
      const { id } = savepointAt(savepoint).operators.find(
        ({ coordinatorStateBytes }) => coordinatorStateBytes > 0,
      );
      const byHash = (source) =>
        source.replace(/(?<=\.name\("numbers"\))\.uid\(".+?"\)/, `.setUidHash("${id}")`);
      const pinned = ledger((source) => byHash(pasted(addFilter(source), stdout)), output);

      const { starts, keepsAllState } = JSON.parse(
        opid(["check", capture(pinned), ...baseline, "--json"]).stdout,
      );
      assert.deepEqual({ starts, keepsAllState }, { starts: true, keepsAllState: false });
      await run("Jars.finish", { ...pinned, savepoint });
      assert.ok(committed(output).length > FILES * LINES);
    });
  });

  test("a SQL job that gains a WHERE goes on counting, from the savepoint that the printed code writes", {
    skip: !stateProcessorJar(release),
  }, async () => {
    const input = scratch();
    const arrive = (name, text) => renameSync(written(name, text), join(input, name));
    const sql = (where) => {
      const script = `
        CREATE TABLE words (word STRING) WITH (
          'connector' = 'filesystem', 'path' = '${input}', 'format' = 'csv', 'source.monitor-interval' = '100 ms');

        CREATE TABLE counts (word STRING, total BIGINT) WITH ('connector' = 'print');

        INSERT INTO counts SELECT word, COUNT(*) FROM words ${where} GROUP BY word`;
      return { jar: jarOf(release, "Sql"), args: [written("job.sql", script)], parallelism: 1 };
    };
    const [old, edited] = [sql(""), sql("WHERE word NOT LIKE 'x%'")];
    arrive("1", "a\na\nb\n");
    const { path } = await run("Jars.save", { ...old, until: "+I[b, 1]" });
    arrive("2", "a\nx\nend\n");
    await assert.rejects(run("Jars.save", { ...edited, savepoint: path, until: "end" }), /Cannot map/);

    const { stdout } = opid(["fix", capture(edited), "--before", capture(old), "--savepoint", path]);
    const [code] = /^SavepointWriter.*(?=^The job as repaired)/ms.exec(stdout);
    const paste = (source) => source.replace("// The code goes here.", () => code);
    const api = stateProcessorJar(release);
    const savepoint = join(scratch(), "rewritten");
    execFileSync("java", [
      ...javaArguments(release, [jarOf(release, "Rewrite", [api], paste), api]),
      "Rewrite",
      path,
      savepoint,
    ]);
    rmSync(path, { recursive: true });

    const { printed } = await run("Jars.save", { ...edited, savepoint, until: "end" });
    assert.equal(printed, "-U[a, 2]\n+U[a, 3]\n+I[end, 1]\n");
  });
}, "1.20");
