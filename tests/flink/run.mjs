// `npm run test:flink [-- NAME…]`: builds the CLI and the package, and runs all or the named test files.

import { join } from "node:path";
import { root, run } from "../../scripts/tools.mjs";
import { filesIn, flinkHome, selectedReleases } from "./support/distribution.mjs";

const folder = join(root, "tests", "flink");
const named = process.argv.slice(2).map((name) => join(folder, `${name}.test.mjs`));
const files = named.length > 0 ? named : filesIn(folder, ".test.mjs");

selectedReleases().forEach(flinkHome);
run("cargo", ["build", "--locked"]);
run(process.execPath, ["scripts/build-package.mjs"]);
run(process.execPath, ["--test", "--test-concurrency=1", "--test-reporter=spec", ...files]);
