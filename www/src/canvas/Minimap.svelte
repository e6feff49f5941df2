<!-- The whole graph in small, with the part that is in sight. It only repeats what dragging the canvas does. -->
<script lang="ts">
  import { getViewportForBounds } from "@xyflow/svelte";
  import type { Position } from "flink-opid";
  import type { Rect } from "../job/geometry.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { paint, type Scene } from "./scene.ts";

  interface Props {
    scene: Scene;
    bounds: Rect;
    sight: Rect;
    onmove: (middle: Position) => void;
  }

  const { scene, bounds, sight, onmove }: Props = $props();

  const [WIDTH, HEIGHT] = [168, 104];
  const PAUSE_MS = 120;
  const view = $derived(getViewportForBounds(bounds, WIDTH, HEIGHT, 0, 0.12, "6px"));

  /** It paints the whole job, so it waits for a pause between edits. */
  function paintSoon(canvas: HTMLCanvasElement): () => void {
    void screen.theme;
    const timer = setTimeout(paint, PAUSE_MS, canvas, scene, view, true);
    return () => clearTimeout(timer);
  }

  function onpointer({ buttons, offsetX, offsetY }: PointerEvent): void {
    if (buttons === 1) onmove({ x: (offsetX - view.x) / view.zoom, y: (offsetY - view.y) / view.zoom });
  }
</script>

<div
  class="minimap floating"
  aria-hidden="true"
  data-testid="minimap"
  onpointerdown={onpointer}
  onpointermove={onpointer}
>
  <canvas
    width={WIDTH * devicePixelRatio}
    height={HEIGHT * devicePixelRatio}
    style:width="{WIDTH}px"
    {@attach paintSoon}
  ></canvas>
  <div
    class="sight"
    style:left="{sight.x * view.zoom + view.x}px"
    style:top="{sight.y * view.zoom + view.y}px"
    style:width="{sight.width * view.zoom}px"
    style:height="{sight.height * view.zoom}px"
  ></div>
</div>

<style>
  .minimap {
    position: absolute;
    right: 12px;
    bottom: 24px;
    z-index: 5;
    display: grid;
    overflow: hidden;
    cursor: pointer;
    touch-action: none;
  }

  .sight {
    position: absolute;
    border: 1.5px solid var(--accent);
    border-radius: 3px;
    background: color-mix(in srgb, var(--accent) 10%, transparent);
    pointer-events: none;
  }

  @media (max-width: 760px) {
    .minimap {
      display: none;
    }
  }
</style>
