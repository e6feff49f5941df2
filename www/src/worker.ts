// The library's calls that can take longer than a frame.

import { expose } from "comlink";
import { drawSavepoint, fixRestore, nameSavepoint, readSavepoint, which } from "flink-opid";

const calls = {
  readSavepoint: async (file: Blob) => readSavepoint(await file.arrayBuffer()),
  drawSavepoint,
  fixRestore,
  nameSavepoint,
  which,
};

export type Calls = typeof calls;

expose(calls);
