// Jobs on their way in and out: files, the clipboard and links. Nothing here uses the network.

import { importJob, type Job } from "flink-opid";
import { decodeFragment, encodeFragment } from "../link.ts";
import { titleOf } from "./editor.svelte.ts";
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

/** Opens pasted text. If that fails, the import box shows the text and says why. */
export function receiveText(text: string): void {
  const { value: job } = attempt(() => importJob(text));
  if (job) openImported(job);
  else screen.importText = text;
}

export async function receiveFiles(files: File[]): Promise<void> {
  for (const file of files) {
    try {
      openImported(importJob(await readText(file)), file.name.replace(/(\.job)?\.\w+$/, ""));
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

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The library puts the fields in one order, so that files differ only where jobs do. */
export function textOf(job: Job): string {
  return `${JSON.stringify(importJob(JSON.stringify(job)), null, 2)}\n`;
}

export function saveAsFile(job: Job): void {
  download(`${titleOf(job)}.job.json`, "application/json", textOf(job));
}

/** @returns whether the text is on the clipboard. If not, a notice holds it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    notices.fail(`The browser does not let this page use the clipboard. Copy from here: ${text}`);
    return false;
  }
}

/** The address of this playground with `job` in it. */
export async function linkTo(job: Job, search = ""): Promise<string> {
  const page = new URL(location.href);
  page.search = search;
  page.hash = await encodeFragment(job);
  return page.href;
}

export async function copyLink(job: Job): Promise<void> {
  if (await copy(await linkTo(job))) notices.post({ text: "Copied a link that holds the whole job." });
}

export async function copyEmbedCode(job: Job): Promise<void> {
  const frame = document.implementation.createHTMLDocument().createElement("iframe");
  frame.setAttribute("src", await linkTo(job, "?embed"));
  frame.setAttribute("title", titleOf(job));
  frame.setAttribute("allow", "clipboard-write");
  frame.setAttribute("style", "width: 100%; height: 560px; border: 1px solid #8884; border-radius: 8px");
  if (await copy(frame.outerHTML)) notices.post({ text: "Copied an iframe that shows this job." });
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
