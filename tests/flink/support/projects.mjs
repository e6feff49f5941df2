// Assembled projects: builds them with Maven, and runs their jars on an embedded Flink.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { analyze } from "flink-opid";
import { root } from "../../../scripts/tools.mjs";
import { javaArguments } from "./distribution.mjs";
import { program } from "./jars.mjs";
import { opid } from "./opid.mjs";
import { scratch } from "./scratch.mjs";

const QUICK_START = "-XX:TieredStopAtLevel=1";
/** Only a hang takes this long. */
const timeout = 6 * 60_000;

export const example = (name) => JSON.parse(readFileSync(join(root, "examples", `${name}.json`), "utf8"));

/** The job with more settings on some nodes, by id. */
export function withSettings(job, more) {
  return {
    ...job,
    nodes: job.nodes.map((node) => ({ ...node, settings: { ...node.settings, ...more[node.id] } })),
  };
}

/** Assembles a job into a folder through the CLI, and gives the paths of its files. */
export function assembleInto(folder, job) {
  const { status, stdout, stderr } = opid(["assemble", "-", "--out", folder, "--json"], {
    input: JSON.stringify(job),
  });
  assert.equal(status, 0, stdout + stderr);
  return JSON.parse(stdout).files.map((file) => join(folder, file));
}

export function shell(command, cwd) {
  const env = { ...process.env, MAVEN_OPTS: QUICK_START };
  return execFileSync("bash", ["-ec", command], { cwd, env, timeout, encoding: "utf8" });
}

/** Builds the jobs, which are given by name, in one run of Maven. Gives each one's `job`, `folder` and `jar`. */
export function buildProjects(jobs, flink) {
  const parent = scratch();
  cpSync(program("library"), join(parent, "library"), { recursive: true });
  const projects = Object.entries(jobs).map(([name, drawn]) => {
    const [job, folder] = [{ ...drawn, name, flink }, join(parent, name)];
    assembleInto(folder, job);
    cpSync(join(root, "examples", "input"), join(folder, "input"), { recursive: true });
    return [name, { job, folder, jar: join(folder, "target", `${name}.jar`) }];
  });
  const modules = ["library", ...Object.keys(jobs)].map((name) => `<module>${name}</module>`).join("");
  const coordinates =
    "<groupId>test</groupId><artifactId>all</artifactId><version>1</version><packaging>pom</packaging>";
  writeFileSync(
    join(parent, "pom.xml"),
    `<project><modelVersion>4.0.0</modelVersion>${coordinates}<modules>${modules}</modules></project>`,
  );
  shell("mvn --batch-mode --quiet package >&2", parent);
  return Object.fromEntries(projects);
}

/** The lines of a text in order, without the number of the subtask that printed each. */
export const sortedLines = (text) =>
  text
    .split("\n")
    .filter(Boolean)
    .map((line) => line.replace(/^\d+> /, ""))
    .sort();

/** Runs a jar to its end on the release's own libraries, and gives what it printed. */
export function runJar({ job, folder, jar }) {
  const args = [QUICK_START, ...javaArguments(job.flink, [jar]), "pipeline.Main"];
  return sortedLines(execFileSync("java", args, { cwd: folder, timeout, encoding: "utf8" }));
}

/** The lines of the files that a file sink has finished. */
export function written({ folder }) {
  const files = readdirSync(join(folder, "output"));
  assert.deepEqual(
    files.filter((name) => name.startsWith(".")),
    [],
  );
  return sortedLines(files.map((name) => readFileSync(join(folder, "output", name), "utf8")).join(""));
}

/** The IDs that the canvas shows, as the oracle lists Flink's. */
export function shownIds(job) {
  const { operators, vertices } = analyze(job);
  const inside = (vertex) =>
    operators.filter((it) => it.vertex === vertex).map((it) => `${it.id}/${it.userId}`);
  return Object.fromEntries(vertices.map(({ id }) => [id, inside(id).sort()]));
}
