// The SVG of a job, fitted to the room that it has.

import { core, type Direction, type ExportOptions, type Job } from "./core.ts";
import { make } from "./dom.ts";

/** IDs cannot be read below this scale, so a wider picture scrolls. */
const SMALLEST_SCALE = 0.8;

export function draw(job: Job, options: ExportOptions): SVGSVGElement {
  // The module escapes every text that it puts into the SVG.
  const svg = make("div", { innerHTML: core().exportJob(job, "svg", options) }).firstChild as SVGSVGElement;
  svg.style.minWidth = `${leastWidth(svg)}px`;
  // As a child, the title would pop up wherever the pointer rests.
  const title = svg.querySelector("title");
  Object.assign(svg, { role: "group", ariaLabel: title?.textContent });
  title?.remove();
  return svg;
}

/** From left to right where that fits, and else the narrower way. */
export function bestDirection(job: Job, options: ExportOptions, room: number): Direction {
  const width = (direction: Direction) => leastWidth(draw(job, { ...options, direction }));
  const right = width("right");
  return right <= room || right <= width("down") ? "right" : "down";
}

function leastWidth(svg: SVGSVGElement): number {
  return Number(svg.getAttribute("width")) * SMALLEST_SCALE;
}

/** Turns the cards that stand for a node into buttons. */
export function offerCards(
  svg: SVGSVGElement,
  selected: string | null,
  select: (node: string) => void,
): void {
  for (const card of svg.querySelectorAll<SVGElement>("[data-node]")) {
    const node = card.dataset.node as string;
    Object.assign(card, { role: "button", tabIndex: 0, ariaPressed: String(node === selected) });
    card.onclick = () => select(node);
    card.onkeydown = (event) => {
      if (event.key !== "Enter" && event.key !== " ") return;
      event.preventDefault();
      select(node);
    };
  }
}
