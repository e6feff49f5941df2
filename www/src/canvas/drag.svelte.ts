import type { Template } from "../job/kinds.ts";

/** What is being dragged from the palette, and the edge that it would go into. */
class Drag {
  template = $state.raw<Template>();
  edge = $state<number>();
}

export const drag = new Drag();
