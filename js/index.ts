// The npm package. Importing it starts the module, so that every function works at once.

import { start } from "./generated/package/start.js";

start();

export * from "./adapters.ts";
export * from "./generated/package/index.js";
