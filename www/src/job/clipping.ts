// Nodes that are copied out of a job, and pasted into it or another.

import type { Job, JobNode } from "flink-opid";
import { connect, freshName, patched } from "./edits.ts";
import { boundsOf, CELL, rectOf } from "./geometry.ts";
import { labelOf } from "./kinds.ts";

/** The fields that fix an ID, which no two nodes may share. */
const PINS = ["uid", "uidHash", "committerUidHash", "knownId"] as const;

/** A job of these nodes and the edges between them. */
export function clip(job: Job, nodeIds: ReadonlySet<string>): Job {
  return {
    ...job,
    nodes: job.nodes.filter(({ id }) => nodeIds.has(id)),
    edges: job.edges.filter(({ from, to }) => nodeIds.has(from) && nodeIds.has(to)),
  };
}

/** Adds the nodes and edges of `clipping` below the job, less any uid or ID that the job has already. */
export function paste(job: Job, clipping: Job): Job {
  const takenIds = new Set(job.nodes.map(({ id }) => id));
  const takenPins = new Set(job.nodes.flatMap((node) => PINS.map((pin) => node[pin])));
  const newIds = new Map<string, string>();
  for (const { id } of clipping.nodes) {
    const newId = freshName(id, takenIds);
    newIds.set(id, newId);
    takenIds.add(newId);
  }

  const bottomRow = job.nodes.reduce((lowest, node) => Math.max(lowest, rectOf(node).y), -CELL.height);
  const down = bottomRow + CELL.height - boundsOf(clipping.nodes.map(rectOf)).y;
  const copyOf = (node: JobNode): JobNode => {
    const id = newIds.get(node.id);
    const owner = node.partOf && newIds.get(node.partOf.node);
    return patched(node, {
      id,
      position: { x: rectOf(node).x, y: rectOf(node).y + down },
      partOf: node.partOf && owner ? { ...node.partOf, node: owner } : undefined,
      observedId: undefined,
      ...(id !== node.id && { name: `${labelOf(node)} copy`, operatorName: undefined }),
      ...Object.fromEntries(PINS.filter((pin) => takenPins.has(node[pin])).map((pin) => [pin, undefined])),
    });
  };
  const edges = clipping.edges.flatMap((edge) => {
    const [from, to] = [newIds.get(edge.from), newIds.get(edge.to)];
    return from && to ? { ...edge, from, to } : [];
  });
  return connect({ ...job, nodes: [...job.nodes, ...clipping.nodes.map(copyOf)] }, edges);
}
