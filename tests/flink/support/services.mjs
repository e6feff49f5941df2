// A real Kafka broker and a real MariaDB, each installed if need be and started on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once as event } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { userInfo } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { cache, need, run } from "../../../scripts/tools.mjs";
import { once } from "./distribution.mjs";
import { program } from "./jars.mjs";
import { scratch } from "./scratch.mjs";

const HOST = "127.0.0.1";
const KAFKA = "4.1.2";

async function freePort() {
  const server = createServer().listen(0, HOST);
  await event(server, "listening");
  const { port } = server.address();
  await event(server.close(), "close");
  return port;
}

/** Starts a server, waits until it listens, and gives the function that stops it. */
async function serve(command, args, port) {
  const server = spawn(command, args, { stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  server.stderr.on("data", (text) => {
    log += text;
  });
  const closed = event(server, "close");
  process.once("exit", () => server.kill("SIGKILL"));
  for (let isUp = false; !isUp; await sleep(200)) {
    if (server.exitCode !== null) throw new Error(`${command} ended:\n${log}`);
    const socket = connect(port, HOST);
    isUp = await event(socket, "connect").then(Boolean, () => false);
    socket.destroy();
  }
  return () => server.kill("SIGKILL") && closed;
}

function kafkaClassPath() {
  const fetch = (folder) => {
    const broker = `<dependency><groupId>org.apache.kafka</groupId><artifactId>kafka_2.13</artifactId><version>${KAFKA}</version></dependency>`;
    const coordinates = "<groupId>test</groupId><artifactId>broker</artifactId><version>1</version>";
    writeFileSync(
      join(folder, "pom.xml"),
      `<project><modelVersion>4.0.0</modelVersion>${coordinates}<dependencies>${broker}</dependencies></project>`,
    );
    run("mvn", ["--batch-mode", "--quiet", "dependency:copy-dependencies", "-DoutputDirectory=lib"], {
      cwd: folder,
    });
  };
  return join(once(join(cache, `kafka-${KAFKA}`), fetch), "lib", "*");
}

/** `servers` takes only the user `app` with the password. `topics` runs programs/Topics.java, with no login. */
export async function startKafka(password) {
  const [folder, open, guarded, controller] = [
    scratch(),
    await freePort(),
    await freePort(),
    await freePort(),
  ];
  const listeners = `PLAINTEXT://${HOST}:${open},SASL_PLAINTEXT://${HOST}:${guarded}`;
  const login = `org.apache.kafka.common.security.plain.PlainLoginModule required user_app=${JSON.stringify(password)};`;
  const config = {
    "process.roles": "broker,controller",
    "node.id": 1,
    "controller.quorum.voters": `1@${HOST}:${controller}`,
    "controller.listener.names": "CONTROLLER",
    listeners: `${listeners},CONTROLLER://${HOST}:${controller}`,
    "advertised.listeners": listeners,
    "listener.security.protocol.map":
      "CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SASL_PLAINTEXT:SASL_PLAINTEXT",
    "sasl.enabled.mechanisms": "PLAIN",
    "listener.name.sasl_plaintext.plain.sasl.jaas.config": login.replaceAll("\\", "\\\\"),
    "log.dirs": join(folder, "log"),
    "offsets.topic.replication.factor": 1,
    "offsets.topic.num.partitions": 1,
    "transaction.state.log.replication.factor": 1,
    "transaction.state.log.num.partitions": 1,
    "transaction.state.log.min.isr": 1,
  };
  const file = join(folder, "server.properties");
  writeFileSync(
    file,
    Object.entries(config)
      .map(([key, value]) => `${key}=${value}\n`)
      .join(""),
  );
  const java = ["-XX:TieredStopAtLevel=1", "-Dfile.encoding=UTF-8", "-cp", kafkaClassPath()];
  const call = (args, input) =>
    execFileSync("java", [...java, ...args], { input, encoding: "utf8", stdio: "pipe" });
  call(["kafka.tools.StorageTool", "format", "--cluster-id", "ZmxpbmstbyBwaWQtdGVzdA", "--config", file]);
  return {
    servers: `${HOST}:${guarded}`,
    topics: (action, topic, input) => call([program("Topics.java"), action, `${HOST}:${open}`, topic], input),
    stop: await serve("java", [...java, "kafka.Kafka", file], guarded),
  };
}

/** It has the database `app`, and a user `app` with the password. `client` runs SQL there, with the client's flags. */
export async function startMariaDb(password) {
  process.env.PATH += ":/usr/sbin";
  need("mariadbd", "mariadb-server-core");
  need("mariadb", "mariadb-client-core");
  const [folder, port] = [scratch(), await freePort()];
  const socket = `--socket=${join(folder, "socket")}`;
  const server = [
    "--no-defaults",
    `--datadir=${join(folder, "data")}`,
    `--user=${userInfo().username}`,
    "--innodb-log-file-size=4M",
  ];
  execFileSync(
    "mariadb-install-db",
    [...server, "--auth-root-authentication-method=normal", "--skip-test-db"],
    { stdio: "pipe" },
  );
  const stop = await serve("mariadbd", [...server, socket, `--bind-address=${HOST}`, `--port=${port}`], port);
  const asRoot = (input, ...flags) =>
    execFileSync(
      "mariadb",
      ["--no-defaults", socket, "--user=root", "--default-character-set=utf8mb4", ...flags],
      { input, encoding: "utf8", stdio: "pipe" },
    );
  asRoot(
    `CREATE DATABASE app; GRANT ALL ON app.* TO app@'${HOST}' IDENTIFIED BY ${JSON.stringify(password)}`,
  );
  return {
    url: `jdbc:mariadb://${HOST}:${port}/app`,
    client: (sql, ...flags) => asRoot(sql, "app", ...flags),
    stop,
  };
}
