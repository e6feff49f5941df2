// What buttons and keys do to the job.

import type { Position } from "flink-opid";
import { addNode, connect, duplicate, freshName, insertInEdge, remove } from "../job/edits.ts";
import { arranged, CELL, freeSpot, rectOf } from "../job/geometry.ts";
import { portsOf, type Template } from "../job/kinds.ts";
import type { Editor } from "./editor.svelte.ts";
import { screen } from "./screen.svelte.ts";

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
export function add(editor: Editor, template: Template, { position, edge, behind }: Place): string {
  const id = freshName(template.node.id, new Set(editor.job.nodes.map((node) => node.id)));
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

export function duplicateSelection(editor: Editor): void {
  const { job, selection } = editor;
  if (selection.nodes.size === 0) return;
  editor.edit(() => duplicate(job, selection.nodes));
  const copies = editor.job.nodes.slice(job.nodes.length).map(({ id }) => id);
  screen.reveal(editor, copies);
}

export function tidy(editor: Editor): void {
  editor.layOut(arranged);
  screen.lookAt();
}
