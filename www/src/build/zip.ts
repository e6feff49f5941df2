import { strToU8, zipSync } from "fflate";
import type { ProjectFile } from "flink-opid/assemble";

/** One job always gives the same archive, so its files get a fixed date. */
export function zipped(folder: string, files: ProjectFile[]): Uint8Array<ArrayBuffer> {
  const entries = Object.fromEntries(files.map(({ path, text }) => [`${folder}/${path}`, strToU8(text)]));
  return zipSync(entries, { mtime: new Date(2000, 0) }) as Uint8Array<ArrayBuffer>;
}
