// The page's one WebAssembly module, which starts when the first element needs it.

import * as api from "../../js/generated/embed/index.js";
import { start } from "../../js/generated/embed/start.js";

export type * from "../../js/generated/embed/index.js";

let started = false;

export function core(): typeof api {
  if (!started) start();
  started = true;
  return api;
}
