// Where an element's job and baseline come from.

import { core, type Job } from "./core.ts";
import { messageOf } from "./dom.ts";
import type { FlinkDagElement } from "./public.js";

export interface Input {
  job: Job;
  baseline: Job | undefined;
}

export async function readInput(element: FlinkDagElement): Promise<Input> {
  const [job, baseline] = await Promise.all([jobText(element), baselineText(element)]);
  const options = { flink: element.getAttribute("flink") };
  const imported = core().importJob(job, options);
  try {
    return { job: imported, baseline: baseline === null ? undefined : core().importJob(baseline, options) };
  } catch (error) {
    throw new Error(`the baseline: ${messageOf(error)}`);
  }
}

async function jobText(element: FlinkDagElement): Promise<string> {
  const { job } = element;
  if (job !== null) return typeof job === "string" ? job : JSON.stringify(job);
  const src = element.getAttribute("src");
  if (src !== null) return download(src);
  const text = element.querySelector("script:not([data-baseline]), pre")?.textContent;
  if (text) return text;
  throw new Error('there is no job; set src, or put it in a <script type="application/json"> child');
}

async function baselineText(element: Element): Promise<string | null> {
  const src = element.getAttribute("baseline");
  return src === null ? (element.querySelector("script[data-baseline]")?.textContent ?? null) : download(src);
}

async function download(src: string): Promise<string> {
  const response = await fetch(src).catch(() => {
    throw new Error(`${src} could not be loaded; it must be on a web server that lets this page read it`);
  });
  if (!response.ok) throw new Error(`${src} could not be loaded: HTTP ${response.status}`);
  // Unlike `response.text()`, this honours a byte-order mark, and so reads what PowerShell's `>` writes.
  const reader = new FileReader();
  reader.readAsText(await response.blob());
  await new Promise((resolve) => reader.addEventListener("loadend", resolve));
  return reader.result as string;
}
