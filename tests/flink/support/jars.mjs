// Jars of the programs in ../programs, built as a user would build them.

import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { root, run } from "../../../scripts/tools.mjs";
import { compile, mavenJar, once } from "./distribution.mjs";
import { scratch } from "./scratch.mjs";

export const program = (name) => join(root, "tests", "flink", "programs", name);

/** A jar whose manifest names `main`, with its `libraries` inside it, in lib/. `edit` rewrites the source. */
export function jarOf(release, main, libraries = [], edit = (text) => text) {
  const source = join(scratch(), `${main}.java`);
  writeFileSync(source, edit(readFileSync(program(`${main}.java`), "utf8")));
  const classes = compile(release, [source], libraries);
  const pack = (folder) => {
    mkdirSync(join(folder, "lib"));
    for (const library of libraries) copyFileSync(library, join(folder, "lib", basename(library)));
    const create = ["--create", "--file", join(folder, "job.jar"), "--main-class", main];
    run("jar", [...create, "-C", classes, ".", "-C", folder, "lib"]);
  };
  return join(once(`${classes}-jar`, pack), "job.jar");
}

const KAFKA_CONNECTORS = { 1.15: "1.15.4", "1.20": "3.4.0-1.20", 2.3: "5.0.0-2.2" };

/** The Kafka connector for a release and Kafka's client, on the releases that the tests have one for. */
export function kafkaJars(release) {
  const version = KAFKA_CONNECTORS[release];
  const artifacts = [
    `org.apache.flink:flink-connector-kafka:${version}`,
    "org.apache.kafka:kafka-clients:3.4.0",
  ];
  return version && artifacts.map(mavenJar);
}

const STATE_PROCESSORS = { "1.20": "1.20.0", 2.3: "2.3.0" };

/** The State Processor API for a release, on the releases that the tests have one for. */
export function stateProcessorJar(release) {
  const version = STATE_PROCESSORS[release];
  return version && mavenJar(`org.apache.flink:flink-state-processor-api:${version}`);
}
