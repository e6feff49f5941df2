<!-- A pannable graph. Only the cards in sight are in the DOM, and none when there would be too many to read. -->
<script lang="ts">
  import {
    Background,
    getViewportForBounds,
    SvelteFlow,
    type SvelteFlowProps,
    useSvelteFlow,
    type Viewport,
  } from "@xyflow/svelte";
  import type { Position } from "flink-opid";
  import { type Snippet, untrack } from "svelte";
  import { boundsOf, contains, type Rect } from "../job/geometry.ts";
  import { t } from "../language/index.ts";
  import { screen } from "../state/screen.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { Maximize, Minus, Plus } from "../ui/icons.ts";
  import Minimap from "./Minimap.svelte";
  import { type Box, outlineOf, paint, type Scene, visibleRect } from "./scene.ts";

  interface Props extends Pick<SvelteFlowProps, "nodes" | "edges"> {
    scene: Scene;
    /** The box that shows a node of the job. */
    boxIdOf?: (node: string) => string | undefined;
    /** Called for a click on a box of the overview. */
    onpick: (box: string) => void;
    flowProps: SvelteFlowProps;
    tools?: Snippet;
  }

  const { scene, nodes, edges, boxIdOf = (node) => node, onpick, flowProps, tools }: Props = $props();

  const MIN_ZOOM = 0.002;
  const OVERVIEW = { belowZoom: 0.42, aboveBoxes: 40 };
  const MINIMAP_ABOVE_BOXES = 12;
  const PHONE = { belowWidth: 500, zoom: 0.75 };
  const READABLE_ZOOM = 0.5;
  const PADDING = { top: "92px", bottom: "56px", x: "24px" } as const;

  const flow = useSvelteFlow();
  let width = $state(0);
  let height = $state(0);
  let viewport = $state.raw<Viewport>();
  let underlay = $state<HTMLCanvasElement>();
  /** Until the user moves the view or a card, it follows the graph and the window. */
  let isFitted = true;

  const isOverview = $derived(
    (viewport?.zoom ?? 0) < OVERVIEW.belowZoom && scene.boxes.length > OVERVIEW.aboveBoxes,
  );

  const around = (boxes: Box[]): Rect => outlineOf(boundsOf(boxes));
  const bounds = $derived(around(scene.boxes));
  const viewportFor = (rect: Rect): Viewport =>
    getViewportForBounds(rect, width, height, MIN_ZOOM, 1, PADDING);
  const isPhone = $derived(width < PHONE.belowWidth);

  /** All of the graph; on a phone, where that could not be read, its left end. */
  function fitted(): Viewport {
    const whole = viewportFor(bounds);
    if (!isPhone || whole.zoom >= PHONE.zoom || scene.boxes.length > OVERVIEW.aboveBoxes) return whole;
    const { zoom } = PHONE;
    return {
      zoom,
      x: 12 - bounds.x * zoom,
      y: Math.max(76, (height - bounds.height * zoom) / 2) - bounds.y * zoom,
    };
  }

  const isInSight = (rect: Rect): boolean =>
    !!viewport && contains(visibleRect(viewport, width, height), rect);

  function lookAt(wanted?: string[]): void {
    const ids = new Set(wanted?.map(boxIdOf));
    const boxes = wanted ? scene.boxes.filter(({ id }) => ids.has(id)) : scene.boxes;
    if (wanted && (boxes.length === 0 || (!isOverview && isInSight(around(boxes))))) return;
    // A view that follows the graph is about to show them anyway.
    if (wanted && isFitted && !isPhone && viewportFor(bounds).zoom >= READABLE_ZOOM) return;
    glideTo(around(boxes));
    isFitted = !wanted && !isPhone;
  }

  function glideTo(rect: Rect): void {
    isFitted = false;
    flow.setViewport(viewportFor(rect), { duration: 200, interpolate: "linear" });
  }

  function onpaneclick({ event }: { event: MouseEvent }): void {
    const point = flow.screenToFlowPosition({ x: event.clientX, y: event.clientY });
    const box =
      isOverview && scene.boxes.find((box) => contains(outlineOf(box), { ...point, width: 0, height: 0 }));
    if (!box) {
      flowProps.onpaneclick?.({ event });
      return;
    }
    onpick(box.id);
    glideTo(box);
  }

  function centreOn({ x, y }: Position): void {
    isFitted = false;
    flow.setCenter(x, y, { zoom: viewport?.zoom });
  }

  function zoomBy(zoom: () => unknown): void {
    isFitted = false;
    zoom();
  }

  $effect(() => {
    screen.lookAt = lookAt;
    return () => {
      if (screen.lookAt === lookAt) screen.lookAt = () => {};
    };
  });

  $effect(() => {
    if (width > 0 && height > 0 && isFitted) viewport = untrack(fitted);
  });

  $effect(() => {
    void bounds;
    untrack(() => {
      if (viewport && isFitted && !isInSight(bounds)) viewport = fitted();
    });
  });

  $effect(() => {
    if (underlay && viewport && width && height && screen.theme) paint(underlay, scene, viewport, isOverview);
  });
</script>

<div class="board" data-overview={isOverview} bind:clientWidth={width} bind:clientHeight={height}>
  {#if viewport}
    <SvelteFlow
      bind:viewport
      nodes={isOverview ? [] : nodes}
      edges={isOverview ? [] : edges}
      onlyRenderVisibleElements
      minZoom={MIN_ZOOM}
      deleteKey={[]}
      zoomOnDoubleClick={false}
      {...flowProps}
      {onpaneclick}
      onmove={(event) => (isFitted &&= !(event instanceof Event))}
      onnodedragstart={() => (isFitted = false)}
    >
      {#if !isOverview}
        <Background gap={24} />
      {/if}
      <canvas
        bind:this={underlay}
        width={Math.round(width * devicePixelRatio)}
        height={Math.round(height * devicePixelRatio)}
      ></canvas>
    </SvelteFlow>
    {#if scene.boxes.length > MINIMAP_ABOVE_BOXES && !isInSight(bounds)}
      <Minimap {scene} {bounds} sight={visibleRect(viewport, width, height)} onmove={centreOn} />
    {/if}
  {/if}
  <div class="tools floating">
    <IconButton icon={Minus} label={t`Zoom out`} onclick={() => zoomBy(flow.zoomOut)} />
    <span class="zoom muted">{Math.ceil((viewport?.zoom ?? 1) * 100)}%</span>
    <IconButton icon={Plus} label={t`Zoom in`} onclick={() => zoomBy(flow.zoomIn)} />
    <IconButton icon={Maximize} label={t`Show the whole job`} onclick={() => lookAt()} />
    {@render tools?.()}
  </div>
</div>

<style>
  .board {
    position: absolute;
    inset: 0;
    --xy-background-color: var(--ground);
    --xy-background-pattern-color: var(--line-strong);
    --xy-edge-stroke: var(--wire);
    --xy-edge-stroke-width: 1.5;
    --xy-edge-stroke-selected: var(--accent);
    --xy-connectionline-stroke: var(--accent);
    --xy-connectionline-stroke-width: 2;
    --xy-attribution-background-color: transparent;
  }

  .board :global(.svelte-flow__attribution a) {
    color: var(--muted);
  }

  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
  }

  .tools {
    position: absolute;
    bottom: 12px;
    left: 12px;
    z-index: 5;
    display: flex;
    align-items: center;
    padding: 2px;
  }

  .zoom {
    width: 38px;
    font-size: 12px;
    text-align: center;
  }
</style>
