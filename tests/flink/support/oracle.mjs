// A JVM with real Flink in it, which answers questions: see ../oracle/Oracle.java.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { after, before, describe } from "node:test";
import { fileURLToPath } from "node:url";
import { compile, javaArguments, selectedReleases, since, sourcesIn } from "./distribution.mjs";

const folder = fileURLToPath(new URL("../oracle", import.meta.url));

const CAPTURE = fileURLToPath(new URL("../../../src/cli/capture/Capture.java", import.meta.url));

/** Tests are short, so they do without the optimising compiler. */
const QUICK_START = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"];

export function startOracle(release, { tuning = QUICK_START, sources = [], jars = [] } = {}) {
  const classes = compile(release, [...sourcesIn(folder, release), CAPTURE, ...sources], jars);
  // Flink recurses along a chain.
  const args = [...tuning, "-Xss512m", ...javaArguments(release, [classes, ...jars]), "Oracle"];
  const jvm = spawn("java", args, { stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(jvm, "close");
  const lines = createInterface({ input: jvm.stdout })[Symbol.asyncIterator]();
  return {
    /** Calls a static method of the oracle, such as `Ids.of`. Answers come in the order of asking. */
    async ask(method, question) {
      jvm.stdin.write(`${method} ${JSON.stringify(question)}\n`);
      const { done, value } = await lines.next();
      if (done) throw new Error(`the oracle for Flink ${release} ended during ${method}`);
      return JSON.parse(value);
    },
    async close() {
      jvm.stdin.end();
      await closed;
    },
  };
}

/** Declares a suite for each selected release from `oldest` on. `declare` gets `{ release, ask }`. */
export function onEachRelease(declare, oldest = "1.13") {
  for (const release of selectedReleases().filter((release) => since(release, oldest))) {
    describe(`Flink ${release}`, () => {
      let oracle;
      before(() => {
        oracle = startOracle(release);
      });
      after(() => oracle.close());
      declare({ release, ask: (method, question) => oracle.ask(method, question) });
    });
  }
}
