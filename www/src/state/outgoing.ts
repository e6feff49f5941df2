// Jobs on their way out: files, the clipboard and links. Nothing here uses the network.

import { type ExportFormat, exportJob, importJob, type Job } from "flink-opid";
import { assembler } from "../build/assembler.svelte.ts";
import { t } from "../language/index.ts";
import { encodeFragment } from "../link.ts";
import { shortened } from "../words.ts";
import { titleOf } from "./editor.svelte.ts";
import { notices } from "./notices.svelte.ts";
import { screen } from "./screen.svelte.ts";

const PICTURES: Record<ExportFormat, { extension: string; type: string }> = {
  svg: { extension: "svg", type: "image/svg+xml" },
  mermaid: { extension: "mmd", type: "text/vnd.mermaid" },
  dot: { extension: "dot", type: "text/vnd.graphviz" },
};

export function download(name: string, type: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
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

export async function saveAsTables(job: Job): Promise<void> {
  const { exportTables } = await assembler.load();
  download(`${titleOf(job)}.sql`, "application/sql", exportTables([{ id: slugOf(job), job }]));
}

/** The job's name as one word, for a folder or a key. */
export function slugOf(job: Job): string {
  return (
    shortened(titleOf(job), 48)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join("-") ?? "job"
  );
}

/** Saves the view that is on screen. */
export function savePicture(job: Job, format: ExportFormat): void {
  const { view, theme, slotsPerTaskManager } = screen;
  const { extension, type } = PICTURES[format];
  const text = exportJob(job, format, { view, theme, slotsPerTaskManager });
  download(`${titleOf(job)}.${view}.${extension}`, type, text);
}

/** @returns whether the text is on the clipboard. If not, a notice holds it. */
export async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    notices.fail(t`The browser does not let this page use the clipboard. Copy from here: ${text}`);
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
  if (await copy(await linkTo(job))) notices.post({ text: t`Copied a link that holds the whole job.` });
}

/** HTML that is put together by the browser, which escapes the values. Nothing in it is loaded or run. */
function html(tag: string, attributes: Record<string, string>, content = ""): string {
  const element = document.implementation.createHTMLDocument().createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element.outerHTML.replace(/<\/[\w-]+>$/, (end) => content + end);
}

export async function copyEmbedCode(job: Job): Promise<void> {
  const site = new URL(".", location.href).href;
  const json = html("script", { type: "application/json" }, JSON.stringify(job).replaceAll("<", "\\u003c"));
  const element = html("flink-dag", { view: screen.view, playground: site }, json);
  if (await copy(`${html("script", { src: `${site}embed.js` })}\n${element}`)) {
    notices.post({ text: t`Copied HTML that shows this job in your own page.` });
  }
}

export async function copyFrameCode(job: Job): Promise<void> {
  const frame = html("iframe", {
    src: await linkTo(job, `?embed&view=${screen.view}`),
    title: titleOf(job),
    allow: "clipboard-write",
    style: "width: 100%; height: 560px; border: 1px solid #8884; border-radius: 8px",
  });
  if (await copy(frame)) notices.post({ text: t`Copied an iframe that holds the playground with this job.` });
}
