// The JobGraph and the ExecutionGraph as cards and wires. Both have one card for each chain.

import type { Edge, Node } from "@xyflow/svelte";
import { arrange, type ExecutionInput, type ExecutionVertex, type OperatorReason } from "flink-opid";
import { cardNode } from "../canvas/elements.ts";
import { ORIGIN, type Rect } from "../job/geometry.ts";
import { edgeId, type Report } from "../job/report.ts";
import { t } from "../language/index.ts";

/** A card has a header, and below it a row for each operator or subtask, up to `mostRows`. */
export const VERTEX = { width: 252, header: 66, row: 24, footer: 6, mostRows: 8 };
const GAP = { x: 136, y: 48 };

export type Vertex = ExecutionVertex & { operators: OperatorReason[] };
export type VertexNode = Node<{ vertex: Vertex }>;
export type VertexEdge = Edge<{
  from: Vertex;
  to: Vertex;
  input: ExecutionInput;
  /** The place of `input` among the inputs of `to`. */
  inputIndex: number;
  /** The index of the document's edge, unless Flink adds this one itself. */
  jobEdge: number | undefined;
}>;

export interface VertexGraph {
  cards: (VertexNode & Rect)[];
  wires: VertexEdge[];
}

export function vertexGraph(
  { explanation, job }: Report,
  chains: ExecutionVertex[],
  itemCount: (vertex: Vertex) => number,
): VertexGraph {
  const members = [...Map.groupBy(explanation.operators, ({ head }) => head)];
  const vertices = chains.map((chain, index) => ({ ...chain, operators: members[index]?.[1] ?? [] }));
  const heights = vertices.map((vertex) => rowTop(rowCount(itemCount(vertex))) + VERTEX.footer);
  const rects = layOut(vertices, heights);
  const cards = vertices.map((vertex, index) => {
    const rect = rects[index] as Rect;
    const card = cardNode(String(index), rect, { inputs: 1, outputs: 1 });
    return { ...card, ...rect, data: { vertex }, ariaLabel: vertex.name };
  });

  const edgeIndexes = new Map<unknown, number>(job.edges.map((edge, index) => [edgeId(edge, index), index]));
  const reasons = Map.groupBy(explanation.edges, ({ to }) => to);
  const wires = vertices.flatMap((to, index) =>
    to.inputs.map((input, inputIndex) => {
      const from = vertices[input.vertex] as Vertex;
      const jobEdge = edgeIndexes.get(reasons.get(members[index]?.[0] ?? -1)?.[inputIndex]?.edge);
      return {
        id: `${index}.${inputIndex}`,
        type: "wire",
        source: String(input.vertex),
        target: String(index),
        ariaLabel: t`${input.shipStrategy} from ${from.name} to ${to.name}`,
        data: { from, to, input, inputIndex, jobEdge },
      };
    }),
  );
  return { cards, wires };
}

/** Items beyond `mostRows` share one more row. */
export function rowCount(items: number): number {
  return Math.min(items, VERTEX.mostRows + 1);
}

export function rowTop(row: number): number {
  return VERTEX.header + row * VERTEX.row;
}

/** The library's grid for a job with one node for each vertex, with each row as high as its cards. */
function layOut(vertices: Vertex[], heights: number[]): Rect[] {
  const nodes = vertices.map((_, index) => ({ id: String(index), kind: "operator" as const }));
  const edges = vertices.flatMap(({ inputs }, to) =>
    inputs.map(({ vertex }) => ({ from: String(vertex), to: String(to) })),
  );
  const grid = arrange({ format: 1, chaining: false, nodes, edges }, VERTEX.width + GAP.x, 1);
  const cells = grid.nodes.map(({ position = ORIGIN }, index) => ({
    ...position,
    height: heights[index] ?? 0,
  }));

  const rowHeights: number[] = [];
  for (const { y, height } of cells) rowHeights[y] = Math.max(rowHeights[y] ?? 0, height + GAP.y);
  const tops = [0];
  for (const height of rowHeights) tops.push((tops.at(-1) ?? 0) + (height ?? 0));
  return cells.map((cell) => ({ ...cell, y: tops[cell.y] ?? 0, width: VERTEX.width }));
}
