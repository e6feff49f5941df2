import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { analyze, importJob } from "flink-opid";
import { exportTables, importTables } from "flink-opid/assemble";
import { opidJson } from "./support/opid.mjs";
import { example } from "./support/projects.mjs";
import { randomDesign } from "./support/random-designs.mjs";
import { scratch } from "./support/scratch.mjs";
import { startMariaDb } from "./support/services.mjs";

const awkward = [
  "NULL",
  "",
  " padded ",
  "a | b",
  "'); DROP TABLE flink_node; --",
  "back\\slash \\n",
  "tab\tline\n\0",
  "订单 🚀",
  "=1+1",
];
const jobs = {
  payments: example("payments"),
  functions: example("functions"),
  "it's random": randomDesign("tables", "1.20"),
  awkward: {
    format: 1,
    name: "NULL",
    meta: { note: "a | b\n" },
    nodes: awkward.map((text, index) => ({
      id: text,
      kind: index ? "operator" : "source",
      name: text,
      uid: text,
    })),
    edges: awkward.slice(1).map((to, index) => ({ from: awkward[index], to })),
  },
};
const entries = Object.entries(jobs).map(([id, job]) => ({ id, job }));
const SHUFFLED =
  "SELECT * FROM flink_node ORDER BY MD5(ordinal); SELECT * FROM flink_relation ORDER BY MD5(ordinal);";

let database;
before(async () => {
  database = await startMariaDb("unused");
});
after(() => database.stop());

for (const mode of ["", "NO_BACKSLASH_ESCAPES,ANSI_QUOTES"]) {
  test(`jobs come back equal from every form of the client's output, with sql_mode '${mode}'`, () => {
    database.client(`SET sql_mode = '${mode}';\n${exportTables(entries, { replace: true })}`);
    for (const form of ["--batch", "--table", "--vertical"]) {
      const output = database.client(SHUFFLED, form);
      for (const [id, job] of Object.entries(jobs)) {
        assert.deepEqual(
          importTables([output], { job: id }),
          importJob(JSON.stringify(job)),
          `${id} ${form}`,
        );
      }
    }
  });
}

test("a job that is there already is not replaced unasked, and neither is any other added", () => {
  const before = database.client(SHUFFLED);
  const sql = exportTables([
    { id: "new", job: jobs.payments },
    { id: "payments", job: jobs.functions },
  ]);
  assert.throws(() => database.client(sql), /Duplicate entry/);
  assert.equal(database.client(SHUFFLED), before);
});

test("a platform's minimal tables give the same IDs in any order of their rows", () => {
  database.client(`CREATE TABLE n (id INT, type TEXT); CREATE TABLE r (source_id INT, target_id INT);
    INSERT INTO n VALUES (9, 'SOURCE'), (10, 'SOURCE'), (11, 'FLAT_MAP'), (12, 'MYSQL_SINK');
    INSERT INTO r VALUES (9, 11), (10, 11), (11, 12)`);
  const [up, down] = ["ASC", "DESC"].map((direction) => {
    const files = ["n", "r"].map((table) => {
      const file = join(scratch(), table);
      writeFileSync(file, database.client(`SELECT * FROM ${table} ORDER BY 1 ${direction}`, "--table"));
      return file;
    });
    return opidJson(["convert", ...files, "--to", "job"]);
  });
  assert.deepEqual(up, down);
  const { operators } = analyze(up);
  assert.deepEqual(
    operators.map(({ node, certainty }) => `${node} ${certainty}`),
    ["9", "10", "11", "12"].map((id) => `${id} assumed`),
  );
  assert.equal(operators[0].id, "bc764cd8ddf7a0cff126f51c16239658");
});
