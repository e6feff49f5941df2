import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { catalogue } from "flink-opid/assemble";
import { root } from "../../scripts/tools.mjs";
import { EXPRESSIONS, FIELDS, ROWS } from "./support/expressions.mjs";
import { startOracle } from "./support/oracle.mjs";
import {
  assembleInto,
  buildProjects,
  example,
  runJar,
  shell,
  shownIds,
  sortedLines,
  withSettings,
  written,
} from "./support/projects.mjs";
import { KINDS, randomDesign } from "./support/random-designs.mjs";
import { scratch } from "./support/scratch.mjs";
import { startKafka, startMariaDb } from "./support/services.mjs";

/** Flink 1.20, and the newest 2.x that the Kafka and JDBC connectors are released for. */
const RELEASES = ["1.20", "2.2"];
const EXAMPLES = readdirSync(join(root, "examples"))
  .filter((file) => file.endsWith(".json") && !/^(package|tsconfig)/.test(file))
  .map((file) => file.replace(".json", ""));

const PASSWORD = 'a "quoted" \\ pa$$word;';
Object.assign(process.env, { DB_PASSWORD: PASSWORD, KAFKA_PASSWORD: PASSWORD });

const ORDERS = [
  [0, "00:00", "00:30", 5, 350],
  [0, "00:30", "01:00", 5, 350],
  [1, "00:00", "00:30", 5, 350],
  [1, "00:30", "01:00", 5, 350],
  [2, "00:00", "00:30", 5, 350],
  [2, "00:30", "01:00", 5, 350],
].map(
  ([user, start, end, orders, total]) =>
    `user=user-${user}, window_start=2026-01-01T00:${start}Z, window_end=2026-01-01T00:${end}Z, orders=${orders}, total=${total}`,
);

/** The example with functions, with a library's classes in place of its bodies. */
function withClasses() {
  const use = (name) => ({
    output: [{ name: "text", type: "string" }],
    class: `library.Functions.${name}`,
    dependency: "library:functions:1",
    body: null,
  });
  const job = withSettings(example("functions"), {
    events: { ...use("Merge"), secondBody: null },
    lookup: use("Shout"),
    line: use("Number"),
  });
  return {
    ...job,
    edges: job.edges.map((edge) =>
      edge.to === "line" ? { ...edge, partitioning: "hash", keys: ["text"] } : edge,
    ),
  };
}

const rows = join(scratch(), "rows.json");
writeFileSync(rows, ROWS.map((row) => JSON.stringify(row)).join("\n"));
const node = (id, kind, settings) => ({ id, kind, uid: id, settings });
const expressions = {
  format: 1,
  parallelism: 1,
  nodes: [
    node("rows", "fileSource", {
      path: rows,
      fields: Object.entries(FIELDS).map(([name, type]) => ({ name, type })),
    }),
    node("values", "map", {
      columns: ["id", ...EXPRESSIONS].map((expression) => ({ name: expression, expression })),
    }),
    node("files", "fileSink", { path: "output" }),
  ],
  edges: [
    { from: "rows", to: "values" },
    { from: "values", to: "files" },
  ],
};

let kafka;
let database;
before(async () => {
  [kafka, database] = [await startKafka(PASSWORD), await startMariaDb(PASSWORD)];
  const readings = [
    '{"device":"oven","celsius":120.5,"more":1}',
    '{"device":"größe","celsius":81}',
    "",
    '{"device":"test-1","celsius":99}',
    '{"device":"cold","celsius":4}',
    '{"device":"off"}',
  ];
  kafka.topics("write", "readings", readings.join("\n"));
});
after(() => Promise.all([kafka.stop(), database.stop()]));

test("the examples use every operator between them, and so do the random jobs", () => {
  const kinds = catalogue()
    .map(({ kind }) => kind)
    .sort();
  assert.deepEqual(
    [...new Set(EXAMPLES.flatMap((name) => example(name).nodes.map(({ kind }) => kind)))].sort(),
    kinds,
  );
  assert.deepEqual(Object.keys(KINDS).sort(), kinds);
});

test("a project runs as its README says, on the newest Flink", () => {
  const folder = scratch();
  assembleInto(folder, { ...example("orders"), flink: "2.3" });
  const [, command] = /```sh\n(.+)\n/.exec(readFileSync(join(folder, "README.md"), "utf8"));
  const printed = sortedLines(shell(`${command} --batch-mode -Dstyle.color=never`, folder));
  assert.deepEqual(
    printed
      .filter((line) => line.includes("user="))
      .map((line) => line.slice(line.indexOf("user=")))
      .sort(),
    ORDERS,
  );
});

for (const release of RELEASES) {
  describe(`assembled for Flink ${release}`, () => {
    const topic = `alerts-${release}`;
    let projects;
    let oracle;
    before(() => {
      const login = {
        servers: kafka.servers,
        security: "SASL_PLAINTEXT",
        user: "app",
        passwordVariable: "KAFKA_PASSWORD",
      };
      const jobs = Object.fromEntries(EXAMPLES.map((name) => [name, example(name)]));
      jobs.alerts = withSettings(jobs.alerts, {
        readings: { ...login, stopAtEnd: true },
        alerts: { ...login, topic, transactionPrefix: topic },
      });
      jobs.sensors = withSettings(jobs.sensors, { table: { url: database.url } });
      projects = buildProjects({ ...jobs, classes: withClasses(), expressions }, release);
      oracle = startOracle(release);
    });
    after(() => oracle.close());

    test("each jar has the IDs that the canvas showed, whatever parallelism it is submitted with", async () => {
      for (const { job, jar } of Object.values(projects)) {
        assert.deepEqual(
          await oracle.ask("Jars.ids", { jar, args: [], parallelism: 7 }),
          shownIds(job),
          job.name,
        );
      }
    });

    test("so have 50 random jobs", async () => {
      const jars = [projects.alerts.jar, projects.sensors.jar];
      for (let index = 0; index < 50; index++) {
        const [job, folder] = [
          randomDesign(`${process.env.SEED ?? "design"}-${release}-${index}`, release),
          scratch(),
        ];
        const sources = assembleInto(folder, job).filter((file) => file.endsWith(".java"));
        assert.deepEqual(
          await oracle.ask("Assembled.ids", { sources, jars, folder: join(folder, "classes") }),
          shownIds(job),
          `job ${index}`,
        );
      }
    });

    test("orders: a filter and a tumbling window", () => assert.deepEqual(runJar(projects.orders), ORDERS));

    test("word-count: JSON lines, a split, a running aggregate and CSV", () => {
      runJar(projects["word-count"]);
      assert.deepEqual(written(projects["word-count"]), ["be,1", "be,2", "not,1", "or,1", "to,1", "to,2"]);
    });

    test("sessions: CSV, a null key, deduplication and session windows", () => {
      runJar(projects.sessions);
      const at = (minute) => `2026-01-01T10:${minute}:00Z`;
      const session = (user, start, end, clicks, mean_seconds, last) => ({
        user,
        window_start: at(start),
        window_end: at(end),
        clicks,
        mean_seconds,
        last: at(last),
      });
      const expected = [
        session("user-1", "00", "08", 2, 6, "03"),
        session("user-1", "20", "26", 2, 3, "21"),
        session(null, "04", "09", 1, null, "04"),
      ];
      assert.deepEqual(written(projects.sessions).map(JSON.parse), expected);
    });

    test("payments: an interval join and a side output", () => {
      assert.deepEqual(runJar(projects.payments), ["order=1, owed=1.00", "order=3, owed=1.00"]);
    });

    test("functions: Java bodies", () => {
      const lines = [
        "0 signed up",
        "0 visited /page/0",
        "0 visited /page/2",
        "1 signed up",
        "1 visited /page/1",
        "1 visited /page/3",
      ];
      assert.deepEqual(
        runJar(projects.functions),
        lines.map((line) => `line=user-${line}`),
      );
    });

    test("functions: a library's classes", () => {
      const lines = ["SIGNUP 0 #1", "SIGNUP 1 #1", "VISIT #1", "VISIT #2", "VISIT #3", "VISIT #4"];
      assert.deepEqual(
        runJar(projects.classes),
        lines.map((line) => `text=${line}`),
      );
    });

    test("sensors: a union and sliding windows, into MariaDB, where a row is replaced", () => {
      database.client(`CREATE OR REPLACE TABLE trend (room VARCHAR(20), window_start DATETIME, window_end DATETIME, low BIGINT, high BIGINT, PRIMARY KEY (room, window_start));
        INSERT INTO trend VALUES ('cellar', '2026-01-01 00:00:00', NULL, 0, 0)`);
      runJar(projects.sensors);
      const found = database.client(
        "SELECT room, TIME(window_start), TIME(window_end), low, high FROM trend ORDER BY room, window_start",
        "--skip-column-names",
      );
      const windows = (room, base) => [
        `${room}\t23:59:00\t00:01:00\t${base}\t${base + 1}\n`,
        `${room}\t00:00:00\t00:02:00\t${base}\t${base + 3}\n`,
        `${room}\t00:01:00\t00:03:00\t${base + 2}\t${base + 3}\n`,
      ];
      assert.equal(found, [...windows("cellar", 8), ...windows("kitchen", 20)].join(""));
    });

    test("alerts: from Kafka to Kafka, in transactions, with a password from the environment", () => {
      runJar(projects.alerts);
      assert.deepEqual(sortedLines(kafka.topics("read", topic)), [
        'größe {"device":"größe","level":"warning"}',
        'oven {"device":"oven","level":"critical"}',
      ]);
    });

    test("expressions give what Flink SQL gives, for every mix of nulls", async () => {
      runJar(projects.expressions);
      const ours = written(projects.expressions).map(JSON.parse);
      const columns = Object.entries(FIELDS).map(
        ([name, type]) => `${name} ${type === "decimal" ? "DECIMAL(10, 2)" : type}`,
      );
      const table = `CREATE TABLE t (${columns}) WITH ('connector' = 'filesystem', 'format' = 'json', 'path' = '${rows}')`;
      const theirs = await oracle.ask("Assembled.sql", { table, query: `SELECT id, ${EXPRESSIONS} FROM t` });
      assert.equal(theirs.length, ROWS.length, theirs.error);
      for (const [id, ...values] of theirs) {
        const expected = Object.fromEntries(
          EXPRESSIONS.map((expression, index) => [expression, values[index]]),
        );
        assert.deepEqual(
          ours.find((row) => row.id === id),
          { id, ...expected },
        );
      }
    });
  });
}
