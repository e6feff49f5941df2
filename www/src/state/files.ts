// Files and folders that are dropped or chosen.

import { t } from "../language/index.ts";
import { receiveSavepoint, useTables, useText } from "./incoming.ts";
import { messageOf, notices } from "./notices.svelte.ts";
import { screen } from "./screen.svelte.ts";

/** Past this a file is no plan, and reading it as text would freeze the page. */
const MAX_TEXT_BYTES = 50_000_000;

const METADATA = "_metadata";

export async function receiveFiles(files: File[]): Promise<void> {
  const isBinary = async (file: File): Promise<boolean> =>
    file.name === METADATA || (await readText(file.slice(0, 256))).includes("\0");
  const binaries: File[] = [];
  const tables: string[] = [];
  for (const file of files) {
    await reporting(file, async () => {
      if (await isBinary(file)) return void binaries.push(file);
      const text = await readText(file);
      if (await useText(text, file.name.replace(/(\.job)?\.\w+$/, ""), files.length === 1)) tables.push(text);
    });
  }
  if (tables.length > 0) await useTables(tables);
  // A savepoint goes with the job that came with it. Beside a _metadata file, other binary files are its state.
  const metadata = binaries.filter(({ name }) => name === METADATA);
  for (const file of metadata.length > 0 ? metadata : binaries)
    await reporting(file, () => receiveSavepoint(file));
}

async function reporting({ name }: { name: string }, work: () => Promise<void>): Promise<void> {
  try {
    await work();
  } catch (error) {
    screen.importText = null;
    notices.fail(name === METADATA ? error : `${name}: ${messageOf(error)}`);
  }
}

/** Takes dropped files, and of a dropped folder its _metadata file. */
export async function receiveDrop({ items }: DataTransfer): Promise<void> {
  // The items are gone once the event is over.
  const dropped = [...items].map((item) => ({ entry: item.webkitGetAsEntry(), file: item.getAsFile() }));
  const files: File[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) {
      await reporting(
        entry,
        async () => void files.push(await metadataIn(entry as FileSystemDirectoryEntry)),
      );
    } else if (file) files.push(file);
  }
  await receiveFiles(files);
}

function metadataIn(folder: FileSystemDirectoryEntry): Promise<File> {
  return new Promise((resolve, reject) => {
    const missing = (): void =>
      reject(new Error(t`this folder has no ${METADATA} file; take one named savepoint-… or chk-…`));
    folder.getFile(METADATA, {}, (entry) => (entry as FileSystemFileEntry).file(resolve, reject), missing);
  });
}

export function chooseFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => receiveFiles([...(input.files ?? [])]);
  input.click();
}

/** Unlike `File.text`, this honours a byte-order mark, and so reads what PowerShell's `>` writes. */
function readText(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_TEXT_BYTES)
      throw new Error(t`a text file can have at most ${MAX_TEXT_BYTES / 1e6} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}
