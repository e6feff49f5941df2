// Edits of the job document. Each returns a new job that shares whatever it leaves alone.

import type { Job, JobEdge, JobNode, Position } from "flink-opid";
import { CELL, ORIGIN, rectOf } from "./geometry.ts";
import { infoOf, isShape, portsOf } from "./kinds.ts";

/** `item` with `changes`, of which an undefined one removes its field. */
export function patched<T extends object>(item: T, changes: Partial<T>): T {
  return Object.fromEntries(
    Object.entries({ ...item, ...changes }).filter(([, value]) => value !== undefined),
  ) as T;
}

export function updateNode(job: Job, id: string, changes: Partial<JobNode>): Job {
  const update = (node: JobNode): JobNode => {
    const stale: Partial<JobNode> = {};
    if ("name" in changes || "kind" in changes) stale.operatorName = undefined;
    if ("kind" in changes) {
      stale.assumed = node.assumed?.filter((guess) => guess !== "kind");
      stale.yielding = stale.coordinator = undefined;
      if (infoOf(node.kind).shape === "committingSink") stale.committerUidHash = undefined;
      if (!isShape(node.kind)) stale.settings = undefined;
    }
    return patched(node, { ...stale, ...changes });
  };
  return { ...job, nodes: job.nodes.map((node) => (node.id === id ? update(node) : node)) };
}

export function updateEdge(job: Job, index: number, changes: Partial<JobEdge>): Job {
  const stale = "partitioning" in changes && changes.partitioning !== "hash" ? { keys: undefined } : {};
  const edges = job.edges.map((edge, at) => (at === index ? patched(edge, { ...stale, ...changes }) : edge));
  return { ...job, edges };
}

export function moveNodes(job: Job, positions: ReadonlyMap<string, Position>): Job {
  const nodes = job.nodes.map((node) => {
    const to = positions.get(node.id);
    return to ? { ...node, position: { x: Math.round(to.x), y: Math.round(to.y) } } : node;
  });
  return { ...job, nodes };
}

/** `wanted`, with a number behind it if that is taken. */
export function freshName(wanted: string, taken: ReadonlySet<string | undefined>): string {
  let name = wanted;
  for (let count = 2; taken.has(name); count++) name = `${wanted}-${count}`;
  return name;
}

export function addNode(job: Job, node: JobNode): Job {
  return { ...job, nodes: [...job.nodes, node] };
}

export function connect(job: Job, edges: JobEdge | JobEdge[]): Job {
  // An edge with no id goes by its index, which another edge may have as its own id.
  const ownIds = new Set(job.edges.flatMap(({ id }) => id ?? []));
  const added = [edges].flat().map((edge) => {
    const id = ownIds.size > 0 ? freshName(`${edge.from}-${edge.to}`, ownIds) : undefined;
    if (id) ownIds.add(id);
    return patched(edge, { id, input: edge.input === 1 ? undefined : edge.input });
  });
  return { ...job, edges: [...job.edges, ...added] };
}

/** Connects `from` to the first free input of `target`, or else to its last. */
export function feed(job: Job, from: string, target: JobNode): Job {
  const isFirstTaken = job.edges.some(({ to, input }) => to === target.id && input !== 2);
  return connect(job, { from, to: target.id, input: isFirstTaken ? portsOf(target.kind).inputs : 1 });
}

/** Puts `node` into an edge as a program would: just before the edge's partitioning and its target. */
export function insertInEdge(job: Job, index: number, node: JobNode): Job {
  const edge = job.edges[index];
  const source = job.nodes.find(({ id }) => id === edge?.from);
  const target = job.nodes.find(({ id }) => id === edge?.to);
  if (!edge || !source || !target) return addNode(job, node);

  const [from, to] = [source.position ?? ORIGIN, target.position ?? ORIGIN];
  const shortfall = to.x > from.x ? Math.max(0, from.x + 2 * CELL.width - to.x) : 0;
  const inTheWay = job.nodes
    .map((other) => [other.id, rectOf(other)] as const)
    .filter(([, { x }]) => x >= to.x);
  const roomy = moveNodes(job, new Map(inTheWay.map(([id, { x, y }]) => [id, { x: x + shortfall, y }])));
  const position = { x: Math.round((from.x + to.x + shortfall) / 2), y: from.y };
  const nodes = roomy.nodes.toSpliced(job.nodes.indexOf(target), 0, { ...node, position });

  const split = updateEdge({ ...job, nodes }, index, { from: node.id, sideOutput: undefined });
  return connect(split, { from: edge.from, to: node.id, sideOutput: edge.sideOutput });
}

/** Removes nodes with their edges and parts. One node with one edge on each side leaves its neighbours joined. */
export function remove(job: Job, nodeIds: ReadonlySet<string>, edgeIndexes: ReadonlySet<number>): Job {
  const parts = job.nodes.filter(({ partOf }) => partOf && nodeIds.has(partOf.node));
  const gone = new Set([...nodeIds, ...parts.map(({ id }) => id)]);
  let edges = job.edges.filter((_, index) => !edgeIndexes.has(index));

  const [before, ...otherInputs] = edges.filter(({ to }) => gone.has(to));
  const [after, ...otherOutputs] = edges.filter(({ from }) => gone.has(from));
  if (
    gone.size === 1 &&
    before &&
    after &&
    otherInputs.length + otherOutputs.length === 0 &&
    !after.sideOutput
  ) {
    const { partitioning, keys } = after.partitioning ? after : before;
    const bridge = patched(after, { from: before.from, sideOutput: before.sideOutput, partitioning, keys });
    edges = edges.map((edge) => (edge === after ? bridge : edge));
  }
  return {
    ...job,
    nodes: job.nodes.filter(({ id }) => !gone.has(id)),
    edges: edges.filter(({ from, to }) => !gone.has(from) && !gone.has(to)),
  };
}

export function swapped<T>(items: T[], a: number, b: number): T[] {
  const [first, second] = [items[a], items[b]];
  return first && second ? items.with(a, second).with(b, first) : items;
}
