// Whatever is pasted, dropped or linked. Nothing here uses the network.

import { importJob, type Job, type Savepoint } from "flink-opid";
import { assembler } from "../build/assembler.svelte.ts";
import { operatorIn, savedOperators } from "../build/saved.svelte.ts";
import { t } from "../language/index.ts";
import { decodeFragment } from "../link.ts";
import { size } from "../words.ts";
import { inBackground } from "./background.svelte.ts";
import { attempt, notices } from "./notices.svelte.ts";
import { screen } from "./screen.svelte.ts";
import type { Contents } from "./storage.ts";
import { deploymentOf } from "./upgrade.svelte.ts";
import { isEmbedded, workspace } from "./workspace.svelte.ts";

/** Opens an imported job beside the user's others. */
export function openImported({ job, ...beside }: Contents, fallbackName = t`Imported job`): void {
  workspace.open({ ...beside, job: { ...job, name: job.name ?? fallbackName } });
  screen.importText = null;
  const { assumptions } = workspace.project.editor.report.analysis;
  if (assumptions.length > 0 && screen.tab !== "upgrade") screen.tab = "assumptions";
}

/** Whether the text of `imported` could prove IDs of the open job, as well as open as a job of its own. */
export function mayBeEvidence(imported: Job): boolean {
  return imported.origin?.input === "restPlan" && !workspace.isUntouchedExample;
}

/** Whether the user is comparing versions, so that an imported job may be the old or the new one. */
function mayBeOtherVersion(): boolean {
  return (
    workspace.project.upgrade.result !== undefined ||
    (screen.tab === "upgrade" && !workspace.isUntouchedExample)
  );
}

/** Opens `job` beside the open one, and compares it with the same deployed version. */
export function openNextVersion(job: Job): void {
  const { editor, savepoint, uids, upgrade } = workspace.project;
  const deployment = deploymentOf(upgrade.deployment ? upgrade.deployment.job : editor.job);
  openImported({ job, savepoint, uids, deployment }, t`${editor.title}, next version`);
  screen.tab = "upgrade";
}

export function holdsIds(text: string): boolean {
  return /[\da-f]{32}/i.test(text);
}

/** Whether text that is no job was meant as one, so that what is wrong with it matters more than its IDs. */
export function isLikeJson(text: string): boolean {
  return /^\s*\{/.test(text);
}

export function lookUp(text: string): void {
  screen.lookupText = text;
  screen.importText = null;
  screen.tab = "lookup";
}

/**
 * Puts text that has one use to that use. The import box shows the choices for any other.
 * @returns "tables" for rows of the adjacency tables, which are left to the caller, as they can come in parts.
 * @throws if it has no use.
 */
export async function useText(text: string, name?: string, mayAsk = true): Promise<"tables" | undefined> {
  const { value: job, error } = attempt(() => importJob(text));
  const operator = job && operatorIn(job);
  if (operator) {
    savedOperators.add(operator);
    workspace.project.showsCatalogue = true;
    screen.importText = null;
  } else if (job && mayAsk && (mayBeEvidence(job) || mayBeOtherVersion())) screen.importText = text;
  else if (job) openImported({ job }, name);
  else if ((await assembler.load()).isTables(text)) return "tables";
  else if (holdsIds(text) && !isLikeJson(text)) lookUp(text);
  else throw new Error(error);
  return undefined;
}

/** Opens the job in these rows. If there is not just one, the import box says what else is needed. */
export async function useTables(texts: string[]): Promise<void> {
  const { importTables } = await assembler.load();
  const all = [...screen.otherTables, ...texts];
  const { value: job } = attempt(() => importTables(all));
  if (job) openImported({ job });
  else [screen.importText, screen.otherTables] = [all.at(-1) ?? "", all.slice(0, -1)];
}

export async function receiveText(text: string): Promise<void> {
  try {
    if (await useText(text)) await useTables([text]);
  } catch {
    screen.importText = text;
  }
}

export async function openRedrawn(savepoint: Savepoint): Promise<void> {
  const { uids, uidList } = workspace.project;
  const job = await inBackground(async (calls) =>
    calls.drawSavepoint(await calls.nameSavepoint(savepoint, { uids: uidList })),
  );
  workspace.open({
    job: { ...job, name: t`Redrawn from checkpoint ${savepoint.checkpointId}` },
    savepoint,
    uids,
  });
}

export async function receiveSavepoint(file: File): Promise<void> {
  const { project, isUntouchedExample } = workspace;
  const progress = { text: t`Reading ${file.name} (${size(file.size)})…` };
  screen.importText = null;
  notices.post(progress);
  try {
    const savepoint = await inBackground((calls) => calls.readSavepoint(file));
    const isComparing = mayBeOtherVersion();
    if (isUntouchedExample || (project.isRedrawn && !isComparing)) await openRedrawn(savepoint);
    else project.setSavepoint(savepoint);
    if (isComparing && !project.upgrade.deployment) project.upgrade.deploy();
    screen.tab = isComparing ? "upgrade" : "savepoint";
  } finally {
    notices.dismiss(progress);
  }
}

/** Opens the job in the page's address, if there is one, beside the user's others. */
export async function openLink(): Promise<void> {
  try {
    const text = await decodeFragment(location.hash);
    if (text === null) return;
    workspace.open({ job: importJob(text) });
    // The job is stored now, so a reload must show its edits and not open it once more.
    if (!isEmbedded && !workspace.saveFailure)
      history.replaceState(null, "", location.pathname + location.search);
  } catch (error) {
    notices.fail(error);
  }
}
