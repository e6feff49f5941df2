// Reads the graphs that canvas libraries save. Only their shapes are known here; the rest is `analyzeCanvas`.

import {
  analyzeCanvas,
  type CanvasAnalysis,
  type Job,
  type JobEdge,
  type JobNode,
} from "./generated/package/index.js";

/** A cell's place in the program, where the host knows it. */
export interface Ranked {
  /** Lower is declared first. Cells with no rank come last, by id, and IDs that depend on that are `assumed`. */
  rank?: number;
}

/** What a node of a canvas is to Flink. */
export type NodeFields = Omit<JobNode, "id"> & Ranked;

/** What an edge of a canvas is to Flink. */
export type EdgeFields = Omit<JobEdge, "id" | "from" | "to"> & Ranked;

/** How to read the host's own data. */
export interface AdapterOptions<HostNode, HostEdge> {
  /** The settings of the whole job, such as `flink` and `parallelism`. */
  job?: Omit<Job, "format" | "nodes" | "edges">;
  /** Says what a node is. Null leaves it out with its edges, as suits a note or a group. */
  node(node: HostNode): NodeFields | null;
  /** Says what an edge is. Null leaves it out. By default, each goes into input 1 with `auto` partitioning. */
  edge?(edge: HostEdge): EdgeFields | null | undefined;
}

/** A graph with its nodes and its edges in two lists. */
export interface SavedGraph<HostNode, HostEdge> {
  nodes: readonly HostNode[];
  edges: readonly HostEdge[];
}

/** Analyses what React Flow's `toObject()` returns, or its `{ nodes, edges }` state. */
export function analyzeReactFlow<
  HostNode extends { id: string },
  HostEdge extends { id: string; source: string; target: string },
>(graph: SavedGraph<HostNode, HostEdge>, options: AdapterOptions<HostNode, HostEdge>): CanvasAnalysis {
  return adapt(graph, options, (edge) => [edge.source, edge.target]);
}

/** Analyses what Svelte Flow's `toObject()` returns, or its `{ nodes, edges }` state. */
export const analyzeSvelteFlow: typeof analyzeReactFlow = analyzeReactFlow;

/** Analyses what LogicFlow's `getGraphRawData()` returns. */
export function analyzeLogicFlow<
  HostNode extends { id: string },
  HostEdge extends { id: string; sourceNodeId: string; targetNodeId: string },
>(graph: SavedGraph<HostNode, HostEdge>, options: AdapterOptions<HostNode, HostEdge>): CanvasAnalysis {
  return adapt(graph, options, (edge) => [edge.sourceNodeId, edge.targetNodeId]);
}

/** Analyses what AntV X6's `toJSON()` returns. An edge with a loose end is left out. */
export function analyzeX6<Cell extends { id?: string; shape?: string; source?: unknown; target?: unknown }>(
  graph: { cells: readonly Cell[] },
  options: AdapterOptions<Cell, Cell>,
): CanvasAnalysis {
  // A host names its own shapes, so only the ends tell an edge.
  const isEdge = (cell: Cell) => cell.shape === "edge" || (cell.source != null && cell.target != null);
  const cells = listed(graph?.cells, "cells");
  const ends = (edge: Cell): [unknown, unknown] => [cellAt(edge.source), cellAt(edge.target)];
  const edges = cells.filter((cell) => isEdge(cell) && !ends(cell).includes(undefined));
  return adapt({ nodes: cells.filter((cell) => !isEdge(cell)), edges }, options, ends);
}

/** An end of an X6 edge is a cell's id, an object that holds one, or a point. */
function cellAt(end: unknown): unknown {
  return typeof end === "object" ? (end as { cell?: unknown } | null)?.cell : end;
}

function listed<Cell>(cells: readonly Cell[], field: string): readonly Cell[] {
  if (Array.isArray(cells)) return cells;
  throw new Error(`the graph has no list of ${field}; pass what the canvas library saves`);
}

/** Libraries let a number pass as an id. */
function text(id: unknown): string {
  return (typeof id === "number" ? String(id) : id) as string;
}

function adapt<HostNode extends { id?: string }, HostEdge extends { id?: string }>(
  graph: SavedGraph<HostNode, HostEdge>,
  options: AdapterOptions<HostNode, HostEdge>,
  ends: (edge: HostEdge) => [from: unknown, to: unknown],
): CanvasAnalysis {
  const nodes: (JobNode & Ranked)[] = [];
  const leftOut = new Set<string>();
  for (const node of listed(graph?.nodes, "nodes")) {
    const fields = options.node(node);
    if (fields === null) leftOut.add(text(node.id));
    else nodes.push({ ...fields, id: text(node.id) });
  }
  const edges = listed(graph.edges, "edges").flatMap((edge): (JobEdge & Ranked)[] => {
    const [from, to] = ends(edge).map(text) as [string, string];
    const fields = leftOut.has(from) || leftOut.has(to) ? null : options.edge?.(edge);
    return fields === null ? [] : [{ ...fields, id: text(edge.id), from, to }];
  });
  const unranked = <Cell extends Ranked>(cells: Cell[]) =>
    cells.map((cell) => ({ ...cell, rank: undefined }));
  const ranks = (cells: Ranked[]) => cells.map(({ rank }) => rank ?? null);
  return analyzeCanvas(
    { format: 1, ...options.job, nodes: unranked(nodes), edges: unranked(edges) },
    { nodes: ranks(nodes), edges: ranks(edges) },
  );
}
