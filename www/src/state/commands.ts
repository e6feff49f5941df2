// What buttons and keys do to the job.

import type { Job, Position } from "flink-opid";
import { clip, paste } from "../job/clipping.ts";
import { addNode, connect, freshName, insertInEdge, remove } from "../job/edits.ts";
import { type Example, emptyJob } from "../job/examples.ts";
import { arranged, CELL, freeSpot, rectOf } from "../job/geometry.ts";
import { portsOf, type Template } from "../job/kinds.ts";
import { t } from "../language/index.ts";
import { count } from "../words.ts";
import type { Editor } from "./editor.svelte.ts";
import { notices } from "./notices.svelte.ts";
import type { Project } from "./project.svelte.ts";
import { screen } from "./screen.svelte.ts";
import { workspace } from "./workspace.svelte.ts";

/** Where a new node goes: into an edge, behind a node, or else on its own at `position`. */
export interface Place {
  position: Position;
  edge?: number;
  behind?: string;
}

export function fitsInEdge(template: Template): boolean {
  return template.family === "operator";
}

/** @returns the new node's id. */
export function add(
  { editor, upgrade }: Project,
  template: Template,
  { position, edge, behind }: Place,
): string {
  // With the id of a deployed node that was deleted, the new one would be taken for it.
  const taken = [...editor.job.nodes, ...(upgrade.deployment?.job?.nodes ?? [])].map((node) => node.id);
  const id = freshName(template.node.id, new Set(taken));
  const node = { ...template.node, id, position };
  const input = editor.job.nodes.find((other) => other.id === behind);
  editor.edit((job) => {
    if (edge !== undefined && fitsInEdge(template)) return insertInEdge(job, edge, node);
    if (!input || !portsOf(input.kind).outputs || !portsOf(node.kind).inputs) return addNode(job, node);
    const { x, y } = rectOf(input);
    const beside = freeSpot(job, { x: x + CELL.width, y });
    return connect(addNode(job, { ...node, position: beside }), { from: input.id, to: id });
  });
  editor.select([id]);
  return id;
}

export function deleteSelection(editor: Editor): void {
  const { nodes, edges } = editor.selection;
  if (nodes.size + edges.size > 0) editor.edit((job) => remove(job, nodes, edges));
}

export function pasteNodes(editor: Editor, clipping: Job): void {
  const { length } = editor.job.nodes;
  if (clipping.nodes.length === 0) return;
  editor.edit((job) => paste(job, clipping));
  const copies = editor.job.nodes.slice(length).map(({ id }) => id);
  screen.reveal(editor, copies);
}

export function duplicateSelection(editor: Editor): void {
  pasteNodes(editor, clip(editor.job, editor.selection.nodes));
}

export function tidy(editor: Editor): void {
  editor.layOut(arranged);
  screen.lookAt();
}

export function beginJob(): void {
  workspace.open({ job: emptyJob() }, { isExample: true });
  screen.view = "stream";
}

export function openExample({ job, hint }: Example): void {
  workspace.open({ job }, { isExample: true });
  screen.view = "stream";
  notices.post({ text: hint });
}

/** Applies what a REST plan or a savepoint says about the job, and tells the user how much that proved. */
export function prove(editor: Editor, fitted: Job, evidence: string): void {
  editor.edit(() => fitted);
  const { operators, diagnostics } = editor.report.analysis;
  const proven = operators.filter(({ certainty }) => certainty === "proven");
  const mismatch = diagnostics.some(({ code }) => code === "evidence-mismatch");
  notices.post({
    text: t`With the ${evidence}, ${proven.length} of ${count(operators.length, "ID")} are proven.`,
  });
  if (mismatch) screen.tab = "problems";
}

export function beginProgram(): void {
  beginJob();
  workspace.project.showsCatalogue = true;
  screen.tab = null;
  notices.post({ text: t`Add a source, steps and a sink. Then Build, below, has the program.` });
}
