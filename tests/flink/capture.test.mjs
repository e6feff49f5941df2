import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { analyze, importJob } from "flink-opid";
import { sample } from "../docs/markdown.mjs";
import {
  compile,
  flinkHome,
  javaArguments,
  mavenJar,
  pyflinkPath,
  since,
  VERSIONS,
} from "./support/distribution.mjs";
import { jarOf, kafkaJars, program } from "./support/jars.mjs";
import { opid, opidJson, withOpid } from "./support/opid.mjs";
import { onEachRelease } from "./support/oracle.mjs";
import { shownIds } from "./support/projects.mjs";
import { randomJobs } from "./support/random-jobs.mjs";
import { scratch } from "./support/scratch.mjs";
import { pinned } from "./support/sketch.mjs";

const [seed, count] = [process.env.SEED ?? "capture", Number(process.env.JOBS ?? 300)];

const PAGE = "docs/capture.md";

const named = (job, name) => job.nodes.find((node) => node.name === name);

/** The roles of a sink's other operators. A document spells out only a uid that is not the derived one. */
const partsOf = (job, sink) =>
  job.nodes
    .filter(({ partOf }) => partOf?.node === named(job, sink).id)
    .map(({ partOf, uid }) => uid ?? partOf.role);

function idsByVertex(job) {
  const { operators, assumptions } = analyze(job);
  assert.deepEqual(assumptions, []);
  assert.deepEqual([...new Set(operators.map(({ certainty }) => certainty))], ["proven"]);
  return shownIds(job);
}

onEachRelease(({ release, ask }) => {
  const command = (jar, ...more) => ["capture", jar, "--flink-home", flinkHome(release), ...more];

  /** The job document, whose IDs are those of the JobGraph that Flink's client builds. */
  async function captureExactly(main, args, libraries) {
    const jar = jarOf(release, main, libraries);
    const job = opidJson(command(jar, "-p", "2", "--", ...args));
    assert.equal(job.flink, VERSIONS.get(release));
    assert.deepEqual(idsByVertex(job), await ask("Jars.ids", { jar, args, parallelism: 2 }));
    return job;
  }

  test("a DataStream job, with what its plan hides", async () => {
    const job = await captureExactly("Hinted", ["--the total"]);
    const expected = {
      orders: { kind: "source", uid: "größe 订单" },
      rates: { kind: "legacySource", stateful: false },
      "look up": { kind: "async" },
      odd: { kind: "legacySink", chain: "never" },
      valid: { chain: "new", stateful: false },
      convert: { kind: "twoInput", slotSharingGroup: "heavy" },
      total: { uid: "--the total", maxParallelism: 720, stateful: true, slotSharingGroup: undefined },
      format: { uidHash: "0123456789abcdef0123456789abcdef" },
    };
    for (const [name, fields] of Object.entries(expected)) {
      const found = Object.keys(fields).map((key) => [key, named(job, name)[key]]);
      assert.deepEqual({ name, ...Object.fromEntries(found) }, { name, ...fields });
    }
    assert.equal(job.edges.find(({ to }) => to === named(job, "odd").id).sideOutput, "odd");
  });

  test("FileSinks with compaction, whose uids derive from the sink's", {
    skip: !since(release, "1.15"),
  }, async () => {
    const job = await captureExactly("Compacting", [scratch()]);
    for (const sink of ["merged", "formerly"]) {
      assert.deepEqual(partsOf(job, sink), ["compactorCoordinator", "compactorOperator", "committer"]);
    }
  });

  test("a Kafka source and an exactly-once Kafka sink", { skip: !kafkaJars(release) }, async () => {
    const job = await captureExactly("Kafka", [], kafkaJars(release));
    assert.equal(named(job, "clicks").kind, "source");
    assert.ok(analyze(job).operators.some(({ uid }) => uid === "Sink Committer: latest"));
  });

  test("a SQL statement set", { skip: !since(release, "1.15") }, async () => {
    const job = await captureExactly("Sql", [program("orders.sql")]);
    assert.deepEqual(
      job.nodes.filter(({ sql }) => !sql),
      [],
    );
  });

  test(`${count} random jobs, from their environment`, async () => {
    const facts = ({ operators, vertices }) => ({
      operators: operators
        .map(({ name, role, uid, id, userId }) => JSON.stringify([name, role, uid, id, userId]))
        .sort(),
      vertices: vertices.map(({ inputs, ...vertex }) => JSON.stringify(vertex)).sort(),
    });
    for (const job of randomJobs(release, { seed, count })) {
      const captured = analyze(importJob(await ask("Captures.of", job)));
      assert.deepEqual({ job, ...facts(captured) }, { job, ...facts(analyze(job)) });
    }
  });

  test("a committer and a global committer get the uids that derive from the sink's", {
    skip: release === "1.14",
  }, async () => {
    const sink = { kind: "committingSink", meta: { globalCommitter: true } };
    const job = importJob(await ask("Captures.of", pinned("in > out", { out: sink }, { parallelism: 2 })));
    assert.deepEqual(partsOf(job, "out"), ["committer", "globalCommitter"]);
  });

  test("the unit test of the docs", () => {
    const folder = scratch();
    const run = (script) =>
      execFileSync("bash", ["-ec", script], { cwd: folder, env: withOpid(), encoding: "utf8" });
    run(sample(PAGE, "--java-source"));
    const sources = ["opid/Capture.java", "OrdersJobTest.java"].map((name) =>
      join(folder, "src/test/java", name),
    );
    writeFileSync(sources[1], sample(PAGE, "class OrdersJobTest"));
    const junit = mavenJar("org.junit.platform:junit-platform-console-standalone:1.10.2");
    const classes = compile(release, [...sources, program("OrdersJob.java")], [junit]);
    mkdirSync(join(folder, "target"));
    const launcher = ["org.junit.platform.console.ConsoleLauncher", "execute", "-c", "OrdersJobTest"];
    execFileSync("java", [...javaArguments(release, [classes, junit]), ...launcher], { cwd: folder });
    assert.match(run(sample(PAGE, "opid ids target")), /uid "totals" +proven/);
  });

  /** Runs the docs' commands for `file`, which is at `path` in them. */
  function assertDocsCapture(file, path, variables) {
    const folder = scratch();
    cpSync(file, join(folder, path));
    const env = withOpid({ FLINK_HOME: flinkHome(release), ...variables });
    const printed = execFileSync("bash", ["-ec", sample(PAGE, path)], { cwd: folder, env, stdio: "pipe" });
    assert.match(String(printed), /uid "totals" +proven/);
  }

  test("the jar of the docs", () => assertDocsCapture(jarOf(release, "OrdersJob"), "target/orders.jar"));

  test("the PyFlink script of the docs", { skip: !since(release, "1.20") }, () => {
    assertDocsCapture(program("orders.py"), "orders.py", {
      PYTHONPATH: pyflinkPath(release),
      PYFLINK_CLIENT_EXECUTABLE: "python3",
    });
  });

  test("IDs that differ from Flink's give no document", async () => {
    const [job] = randomJobs(release, { seed, count: 1, sizes: [6], uids: 1 });
    const hidden = (await ask("Captures.of", job)).replace(/"uid":"[^"]+"/, '"uid":null');
    const { status, stdout, stderr } = opid(["ids", "-"], { input: hidden });
    assert.deepEqual([status, stdout], [2, ""]);
    assert.match(stderr, /the computed IDs of 1 of \d+ operators differ from Flink's/);
  });

  test("a program with a cluster of its own runs nothing", () => {
    const trace = join(scratch(), "trace");
    assert.equal(opidJson(command(jarOf(release, "Stubborn"), "--", trace, "STREAMING")).parallelism, 3);
    assert.match(
      opid(command(jarOf(release, "Stubborn"), "--", trace, "STREAMING", "own loader")).stderr,
      /Multiple compatible/,
    );
    assert.equal(existsSync(trace), false);
  });

  test("the distribution's configuration counts, and -D overrides it", () => {
    const home = scratch();
    symlinkSync(join(flinkHome(release), "lib"), join(home, "lib"));
    mkdirSync(join(home, "conf"));
    const file = since(release, "1.19") ? "config.yaml" : "flink-conf.yaml";
    writeFileSync(join(home, "conf", file), "parallelism.default: 5\npipeline.max-parallelism: 60\n");
    const args = ["capture", jarOf(release, "Hinted"), "-Dpipeline.max-parallelism=90", "--", "total"];
    const job = opidJson(args, { env: withOpid({ FLINK_HOME: home }) });
    assert.deepEqual([job.parallelism, named(job, "valid").maxParallelism], [5, 90]);
  });

  test("what cannot be captured is named", () => {
    const hinted = jarOf(release, "Hinted");
    const failures = [
      [command(jarOf(release, "Idle")), /ended without submitting a job/],
      [command(hinted), /ArrayIndexOutOfBoundsException.*the program failed/s],
      [command(hinted, "--class", "Missing"), /'Missing' was not found/],
      [command(jarOf(release, "Stubborn"), "--", "trace", "BATCH"), /batch job/],
      [["capture", hinted, "--flink-home", scratch()], /is no Flink distribution/],
    ];
    for (const [args, message] of failures) {
      const { status, stdout, stderr } = opid(args);
      assert.match(stderr, message);
      assert.deepEqual([status, stdout], [2, ""]);
    }
  });
});
