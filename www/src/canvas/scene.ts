// A graph as plain shapes, painted on one <canvas>: always the chains, and when zoomed far out, everything.

import type { Viewport } from "@xyflow/svelte";
import type { Position } from "flink-opid";
import { overlaps, type Rect } from "../job/geometry.ts";
import { shortened } from "../words.ts";

/** The name of a colour in tokens.css, which has a `-soft` one beside it. */
export type Tone = "good" | "warn" | "bad" | "accent";

export interface Box extends Rect {
  id: string;
  label: string;
  tone?: Tone;
  isInChain?: boolean;
}

export interface Wire {
  from: Box;
  to: Box;
  isChained?: boolean;
}

export interface Scene {
  boxes: Box[];
  wires: Wire[];
}

/** How far a chain's outline stands off its cards. The chain's label sits in the top margin. */
const MARGIN = { side: 10, top: 26, bottom: 10 };
const LEGIBLE_ZOOM = 0.16;

export function visibleRect({ x, y, zoom }: Viewport, width: number, height: number): Rect {
  return { x: -x / zoom, y: -y / zoom, width: width / zoom, height: height / zoom };
}

export function outlineOf({ x, y, width, height }: Rect): Rect {
  const { side, top, bottom } = MARGIN;
  return { x: x - side, y: y - top, width: width + 2 * side, height: height + top + bottom };
}

const tokens = new Map<string, string>();

/** Asking the browser makes it work out the style of every card that has changed, so it is asked once. */
function token(name: string): string {
  const page = document.documentElement;
  const key = `${page.dataset.theme} ${name}`;
  const value = tokens.get(key) ?? getComputedStyle(page).getPropertyValue(`--${name}`);
  tokens.set(key, value);
  return value;
}

export function paint(canvas: HTMLCanvasElement, scene: Scene, view: Viewport, isOverview: boolean): void {
  const pen = canvas.getContext("2d");
  if (!pen) return;
  const sight = visibleRect(view, canvas.width / devicePixelRatio, canvas.height / devicePixelRatio);
  const boxes = scene.boxes.filter((box) => overlaps(outlineOf(box), sight));
  const wires = scene.wires.filter(({ from, to }) => overlaps(outlineOf(span(from, to)), sight));

  pen.reset();
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.translate(view.x, view.y);
  pen.scale(view.zoom, view.zoom);
  pen.lineWidth = 1 / view.zoom;

  if (view.zoom >= LEGIBLE_ZOOM) paintChains(pen, boxes, wires);
  if (!isOverview) return;

  pen.strokeStyle = token("wire");
  for (const { from, to } of wires) {
    pen.beginPath();
    pen.moveTo(from.x + from.width, from.y + from.height / 2);
    pen.lineTo(to.x, to.y + to.height / 2);
    pen.stroke();
  }
  for (const [tone, group] of Map.groupBy(boxes, (box) => box.tone)) {
    if (view.zoom >= LEGIBLE_ZOOM) {
      paintCards(pen, group, tone);
    } else {
      pen.fillStyle = token(tone ?? "wire");
      for (const { x, y, width, height } of group) pen.fillRect(x, y, width, height);
    }
  }
}

/**
 * A chain is its cards' outlines, joined by bands. Unlike one box around them all, that never takes in
 * another chain's card. Filling after stroking leaves only the outer half of the line, which is one
 * pixel wide because a wider one takes twice as long.
 */
function paintChains(pen: CanvasRenderingContext2D, boxes: Box[], wires: Wire[]): void {
  const shapes = [
    ...boxes.filter((box) => box.isInChain).map((box) => rounded(outlineOf(box), 14)),
    ...wires.filter((wire) => wire.isChained).map(band),
  ];
  pen.strokeStyle = token("chain-line");
  pen.fillStyle = token("chain");
  for (const shape of shapes) pen.stroke(shape);
  for (const shape of shapes) pen.fill(shape);
}

function paintCards(pen: CanvasRenderingContext2D, boxes: Box[], tone: Tone | undefined): void {
  const [fill, text] = [token(tone ? `${tone}-soft` : "surface"), token("text")];
  pen.strokeStyle = token(tone ?? "line-strong");
  pen.font = `500 30px ${token("sans")}`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const box of boxes) {
    const card = rounded(box, 10);
    pen.fillStyle = fill;
    pen.fill(card);
    pen.stroke(card);
    pen.fillStyle = text;
    pen.fillText(shortened(box.label, 12), box.x + box.width / 2, box.y + box.height / 2, box.width - 12);
  }
}

function rounded({ x, y, width, height }: Rect, radius: number): Path2D {
  const path = new Path2D();
  path.roundRect(x, y, width, height, radius);
  return path;
}

/** As high as the cards where they stand in a row, and a ribbon along the edge where they do not. */
function band({ from, to }: Wire): Path2D {
  const [a, b] = [outlineOf(from), outlineOf(to)];
  const height = Math.min(a.height, b.height);
  const inset = Math.abs(a.y - b.y) < height / 2 && a.x < b.x ? 0 : height / 2 - 30;
  const [left, right] = [a.x + a.width - 16, b.x + 16];
  const curve = (start: Position, end: Position): string =>
    `${start.x},${start.y} C${(left + right) / 2},${start.y} ${(left + right) / 2},${end.y} ${end.x},${end.y}`;
  const top = curve({ x: left, y: a.y + inset }, { x: right, y: b.y + inset });
  const bottom = curve({ x: right, y: b.y + height - inset }, { x: left, y: a.y + height - inset });
  return new Path2D(`M${top} L${bottom} Z`);
}

function span(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.abs(a.x - b.x) + a.width, height: Math.abs(a.y - b.y) + a.height };
}
