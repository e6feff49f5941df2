// Real Flink releases: installs them, and compiles and runs Java against them.

import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, join } from "node:path";
import { root, run } from "../../../scripts/tools.mjs";

/** The patch release that stands for each minor one. */
export const VERSIONS = new Map(
  "1.13.6 1.14.6 1.15.4 1.16.3 1.17.2 1.18.1 1.19.3 1.20.5 2.0.2 2.1.3 2.2.1 2.3.0"
    .split(" ")
    .map((version) => [version.replace(/\.\d+$/, ""), version]),
);
export const RELEASES = [...VERSIONS.keys()];

export const since = (release, first) => RELEASES.indexOf(release) >= RELEASES.indexOf(first);

/** The releases that $FLINK names, as `1.15,2.3` or `all`. */
export function selectedReleases(text = process.env.FLINK || "1.20,2.3") {
  const releases = text === "all" ? RELEASES : text.split(/[ ,]+/);
  const unknown = releases.find((release) => !VERSIONS.has(release));
  if (unknown !== undefined)
    throw new Error(`there is no Flink ${unknown}; choose from ${RELEASES.join(", ")}`);
  return releases;
}

const cache = process.env.FLINK_CACHE ?? join(homedir(), ".cache", "flink-dist");

/** Fills `folder` unless it exists. It appears whole or not at all, so several processes may try at once. */
export function once(folder, fill) {
  if (existsSync(folder)) return folder;
  mkdirSync(dirname(folder), { recursive: true });
  const draft = mkdtempSync(`${folder}.part-`);
  fill(draft);
  try {
    renameSync(draft, folder);
  } catch (error) {
    rmSync(draft, { recursive: true });
    if (!existsSync(folder)) throw error;
  }
  return folder;
}

/** The folder with these packages from PyPI, without their dependencies. */
function pipInstalled(name, packages) {
  const lean = ["--quiet", "--no-deps", "--no-cache-dir", "--no-compile"];
  return once(join(cache, name), (target) =>
    run("python3", ["-m", "pip", "install", ...lean, "--target", target, ...packages]),
  );
}

/** The folder of a release, with lib/ and opt/. The Flink project ships both in a PyPI package. */
export function flinkHome(release) {
  const version = VERSIONS.get(release);
  return join(pipInstalled(version, [`apache-flink-libraries==${version}`]), "pyflink");
}

/** A PYTHONPATH on which a PyFlink script can declare a job. Running one would take Beam and Arrow too. */
export function pyflinkPath(release) {
  const version = VERSIONS.get(release);
  const needs = ["py4j==0.10.9.7", "cloudpickle==2.2.1", "ruamel.yaml==0.19.1", "protobuf==5.29.6"];
  return pipInstalled(`pyflink-${version}`, [`apache-flink==${version}`, ...needs]);
}

/** The jar of an artifact on Maven Central, given as `group:name:version`. */
export function mavenJar(artifact) {
  const copy = (folder) =>
    run("mvn", [
      "-B",
      "-q",
      "dependency:copy",
      `-Dartifact=${artifact}`,
      `-DoutputDirectory=${folder}`,
      "-Dstyle.color=never",
    ]);
  return filesIn(once(join(cache, artifact.replaceAll(":", "-")), copy), ".jar")[0];
}

export const filesIn = (folder, extension) =>
  readdirSync(folder)
    .filter((name) => name.endsWith(extension))
    .sort()
    .map((name) => join(folder, name));

export const libraries = (release) => filesIn(join(flinkHome(release), "lib"), ".jar");

/** The Java files of a folder, and of those subfolders, `since-1.20` or `until-1.13`, that fit the release. */
export function sourcesIn(folder, release) {
  const fitting = readdirSync(folder).filter((name) => {
    const [, side, bound] = /^(since|until)-(.+)$/.exec(name) ?? [];
    return side && (side === "since" ? since(release, bound) : since(bound, release));
  });
  return ["", ...fitting].flatMap((name) => filesIn(join(folder, name), ".java"));
}

/** Compiles sources written for Flink 1.x, and returns the folder of their classes. */
export function compile(release, sources, jars = []) {
  const texts = sources.map((source) => readFileSync(source, "utf8"));
  const digest = createHash("sha256")
    .update(JSON.stringify([texts, jars]))
    .digest("hex")
    .slice(0, 12);
  return once(join(root, "target", "flink", `${VERSIONS.get(release)}-${digest}`), (classes) => {
    const copies = sources.map((source, index) => {
      // Flink 2 moved SourceFunction and SinkFunction.
      const moved = /functions\.(source|sink)\.(?=\w*(Source|Sink)Function)/g;
      const copy = join(classes, basename(source));
      writeFileSync(copy, since(release, "2.0") ? texts[index].replace(moved, "$&legacy.") : texts[index]);
      return copy;
    });
    const classPath = [...libraries(release), ...jars].join(delimiter);
    run("javac", [
      "-nowarn",
      "-XDsuppressNotes",
      "-proc:none",
      "-encoding",
      "UTF-8",
      "-cp",
      classPath,
      "-d",
      classes,
      ...copies,
    ]);
  });
}

/** The arguments of `java`, up to the main class, for a quiet JVM with a release and `more` on its class path. */
export function javaArguments(release, more) {
  const packages = "lang util util.concurrent util.concurrent.atomic net io nio time".split(" ");
  return [
    ...packages.map((name) => `--add-opens=java.base/java.${name}=ALL-UNNAMED`),
    "-Dfile.encoding=UTF-8",
    "-Dlog4j2.level=OFF",
    "-Dorg.apache.logging.log4j.level=OFF",
    "-cp",
    [...libraries(release), ...more].join(delimiter),
  ];
}
