import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

const parent = mkdtempSync(join(tmpdir(), "opid-flink-"));
process.once("exit", () => rmSync(parent, { recursive: true, force: true }));

/** A new folder, which is removed when the process ends. */
export const scratch = () => mkdtempSync(join(parent, "scratch-"));
