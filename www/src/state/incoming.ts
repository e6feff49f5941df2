// Whatever is pasted, dropped or linked. Nothing here uses the network.

import { importJob, type Job } from "flink-opid";
import { decodeFragment } from "../link.ts";
import { attempt, messageOf, notices } from "./notices.svelte.ts";
import { screen } from "./screen.svelte.ts";
import { isEmbedded, workspace } from "./workspace.svelte.ts";

/** Past this a file is no plan, and reading it as text would freeze the page. */
const MAX_TEXT_BYTES = 50_000_000;

/** Opens an imported job beside the user's others. */
export function openImported(job: Job, fallbackName = "Imported job"): void {
  workspace.open({ ...job, name: job.name ?? fallbackName });
  screen.importText = null;
  if (workspace.project.editor.report.analysis.assumptions.length > 0) screen.tab = "assumptions";
}

/** Whether the text of `imported` could prove IDs of the open job, as well as open as a job of its own. */
export function mayBeEvidence(imported: Job): boolean {
  return imported.origin?.input === "restPlan" && !workspace.isUntouchedExample;
}

/** Opens text that has one use. Otherwise the import box shows it, with the choices or with what is wrong. */
export function receiveText(text: string, name?: string): void {
  const { value: job } = attempt(() => importJob(text));
  if (job && !mayBeEvidence(job)) openImported(job, name);
  else screen.importText = text;
}

export async function receiveFiles(files: File[]): Promise<void> {
  for (const file of files) {
    try {
      const text = await readText(file);
      // A file that is no job is named in the message, which the import box could not do.
      importJob(text);
      receiveText(text, file.name.replace(/(\.job)?\.\w+$/, ""));
    } catch (error) {
      screen.importText = null;
      notices.fail(`${file.name}: ${messageOf(error)}`);
    }
  }
}

export function chooseFiles(): void {
  const input = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  input.onchange = () => receiveFiles([...(input.files ?? [])]);
  input.click();
}

/** Unlike `File.text`, this honours a byte-order mark, and so reads what PowerShell's `>` writes. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    if (file.size > MAX_TEXT_BYTES)
      throw new Error(`a text file can have at most ${MAX_TEXT_BYTES / 1e6} MB`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** Opens the job in the page's address, if there is one, beside the user's others. */
export async function openLink(): Promise<void> {
  try {
    const text = await decodeFragment(location.hash);
    if (text === null) return;
    workspace.open(importJob(text));
    // The job is stored now, so a reload must show its edits and not open it once more.
    if (!isEmbedded && !workspace.saveFailure)
      history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    notices.fail(error);
  }
}
