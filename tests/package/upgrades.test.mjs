import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { checkRestore, fixRestore, mintUid, readSavepoint } from "flink-opid";

function upgrade(name) {
  const read = (file) => readFileSync(new URL(`../data/upgrades/${name}/${file}`, import.meta.url));
  const [before, after, flink] = ["before", "after", "expected"].map((file) =>
    JSON.parse(read(`${file}.json`)),
  );
  return { after, flink, deployed: { before, savepoint: readSavepoint(read("_metadata")) } };
}

test("a job starts when Flink started it", () => {
  for (const name of readdirSync(new URL("../data/upgrades", import.meta.url))) {
    const { after, deployed, flink } = upgrade(name);
    const { routes } = checkRestore(after, deployed);
    assert.equal(routes.savepoint.starts, flink.strict.starts, name);
    assert.equal(routes.allowNonRestoredState.starts, flink.allowNonRestoredState.starts, name);
  }
});

test("a repair has the uid that Flink restored with, and keeps the host's data", () => {
  const { after, deployed } = upgrade("1.20-filter-added");
  const { uid } = upgrade("1.20-filter-added-pinned-by-minted-uid").after.nodes[0];
  const { job, check } = fixRestore({ ...after, meta: { colour: [1, null] } }, deployed);
  assert.deepEqual([job.nodes[0].uid, job.meta, check.verdict], [uid, { colour: [1, null] }, "safe"]);
  assert.equal(mintUid("bc764cd8ddf7a0cff126f51c16239658", "orders"), uid);
});

test("unusable options throw", () => {
  const { after, deployed } = upgrade("1.20-filter-added");
  assert.throws(() => checkRestore(after), /nothing to compare with/);
  assert.throws(() => checkRestore(after, { ...deployed, dorp: [] }), /dorp/);
  assert.throws(() => mintUid("bc76"), /32 hex digits/);
});
