// The job document as Svelte Flow's nodes and edges. They hold no IDs, which the cards read for themselves,
// so an edit that changes every ID replaces only the elements that it touched.

import { type Edge, type Node, Position as Side } from "@xyflow/svelte";
import type { Job, JobEdge, JobNode } from "flink-opid";
import { portOffset, type Rect, rectOf } from "../job/geometry.ts";
import { labelOf, portsOf } from "../job/kinds.ts";
import type { Selection } from "../state/editor.svelte.ts";

export type Ports = { inputs: number; outputs: number };
export type CardNode = Node<Ports>;

export const PORT_SIZE = 10;

/** A node whose size and handles are declared, so that Svelte Flow can place it without rendering it. */
export function cardNode(id: string, { x, y, width, height }: Rect, ports: Ports): CardNode {
  const handle = (port: number, count: number, left: number) => ({
    id: String(port),
    x: left - PORT_SIZE / 2,
    y: portOffset(port, count) - PORT_SIZE / 2,
    width: PORT_SIZE,
    height: PORT_SIZE,
  });
  const handles = [
    ...portNumbers(ports.inputs).map((port) => ({
      ...handle(port, ports.inputs, 0),
      type: "target" as const,
      position: Side.Left,
    })),
    ...portNumbers(ports.outputs).map((port) => ({
      ...handle(port, ports.outputs, width),
      type: "source" as const,
      position: Side.Right,
    })),
  ];
  return {
    id,
    type: "card",
    position: { x, y },
    width,
    height,
    measured: { width, height },
    handles,
    data: ports,
  };
}

export function portNumbers(count: number): number[] {
  return [1, 2].slice(0, count);
}

const knownNodes = new WeakMap<JobNode, CardNode>();
const knownEdges = new WeakMap<JobEdge, Edge>();

export function flowNodes(job: Job, selection: Selection): CardNode[] {
  // An edge that the kind has no port for is still drawn, so that it can be seen and removed.
  const feeding = new Set(job.edges.map(({ from }) => from));
  const fed = new Map<string, number>();
  for (const edge of job.edges) fed.set(edge.to, Math.max(fed.get(edge.to) ?? 0, portOf(edge)));

  return job.nodes.map((node) => {
    const usual = portsOf(node.kind);
    const inputs = Math.max(usual.inputs, fed.get(node.id) ?? 0);
    const outputs = feeding.has(node.id) ? 1 : usual.outputs;
    const selected = selection.nodes.has(node.id);
    const known = knownNodes.get(node);
    if (known?.selected === selected && known.data.inputs === inputs && known.data.outputs === outputs)
      return known;
    const fresh = {
      ...cardNode(node.id, rectOf(node), { inputs, outputs }),
      selected,
      ariaLabel: labelOf(node),
    };
    knownNodes.set(node, fresh);
    return fresh;
  });
}

/** An edge's id on the canvas is its index in the document. */
export function flowEdges(job: Job, selection: Selection): Edge[] {
  return job.edges.map((edge, index) => {
    const [id, selected] = [String(index), selection.edges.has(index)];
    const known = knownEdges.get(edge);
    if (known?.id === id && known.selected === selected) return known;
    const fresh = {
      id,
      type: "wire",
      source: edge.from,
      target: edge.to,
      targetHandle: String(portOf(edge)),
      selected,
    };
    knownEdges.set(edge, fresh);
    return fresh;
  });
}

function portOf({ input }: JobEdge): number {
  return input === 2 ? 2 : 1;
}
