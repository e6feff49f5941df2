// Where things are on the canvas. Sizes are fixed, so that nothing has to be measured.

import { arrange, type Job, type JobNode, type Position } from "flink-opid";
import { infoOf } from "./kinds.ts";

export interface Rect extends Position {
  width: number;
  height: number;
}

export const CARD = { width: 172, height: 98, committerHeight: 20 };
export const CELL = { width: 256, height: 176 };
export const ORIGIN: Position = { x: 0, y: 0 };

export function rectOf({ position = ORIGIN, kind }: JobNode): Rect {
  const height = CARD.height + (infoOf(kind).shape === "committingSink" ? CARD.committerHeight : 0);
  return { x: position.x, y: position.y, width: CARD.width, height };
}

/** How far below a card's top the port with this number is, among `count` ports on its side. */
export function portOffset(port: number, count: number): number {
  return (CARD.height * port) / (count + 1);
}

export function boundsOf(rects: Rect[]): Rect {
  if (rects.length === 0) return { ...ORIGIN, ...CELL };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of rects) {
    left = Math.min(left, x);
    top = Math.min(top, y);
    right = Math.max(right, x + width);
    bottom = Math.max(bottom, y + height);
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

export function overlaps(a: Rect, b: Rect): boolean {
  return a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

export function contains(outer: Rect, inner: Rect): boolean {
  const { x, y, width, height } = outer;
  return (
    x <= inner.x && y <= inner.y && inner.x + inner.width <= x + width && inner.y + inner.height <= y + height
  );
}

/** `wanted`, or the first place below it where a card covers no other. */
export function freeSpot(job: Job, wanted: Position): Position {
  const taken = job.nodes.map(rectOf);
  const spot = { ...wanted, width: CARD.width, height: CARD.height };
  while (taken.some((rect) => overlaps(rect, spot))) spot.y += CELL.height;
  return { x: spot.x, y: spot.y };
}

export function arranged(job: Job): Job {
  return arrange(job, CELL.width, CELL.height);
}

/** The job with a position on every node. Nodes that have one keep it, and the others go below them. */
export function positioned(job: Job): Job {
  const placed = job.nodes.filter((node) => node.position);
  if (placed.length === job.nodes.length) return job;
  const grid = arranged(job);
  if (placed.length === 0) return grid;
  const { y, height } = boundsOf(placed.map(rectOf));
  const nodes = job.nodes.map((node, index) => {
    const cell = grid.nodes[index]?.position ?? ORIGIN;
    return node.position ? node : { ...node, position: { x: cell.x, y: cell.y + y + height + CELL.height } };
  });
  return { ...job, nodes };
}
