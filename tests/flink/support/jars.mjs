// Jars of the programs in ../programs, built as a user would build them.

import { copyFileSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { root, run } from "../../../scripts/tools.mjs";
import { compile, mavenJar, once } from "./distribution.mjs";

export const program = (name) => join(root, "tests", "flink", "programs", name);

/** A jar whose manifest names `main`, with its `libraries` inside it, in lib/. */
export function jarOf(release, main, libraries = []) {
  const classes = compile(release, [program(`${main}.java`)], libraries);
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
