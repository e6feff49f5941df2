// `flink-opid/assemble`. Importing it starts its module, so that every function works at once.

import { start } from "./generated/assemble/start.js";

start();

export * from "./generated/assemble/index.js";
