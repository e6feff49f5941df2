<!-- The channels of one edge: a line for each that ends at a listed subtask, and one band for the rest. -->
<script lang="ts">
  import type { EdgeProps } from "@xyflow/svelte";
  import { portOffset } from "../job/geometry.ts";
  import { count } from "../words.ts";
  import { rowCount, rowTop, VERTEX, type VertexEdge } from "./vertices.ts";

  const { data, sourceX, sourceY, targetX, targetY }: EdgeProps<VertexEdge> = $props();

  const { from, to, input, inputIndex } = $derived(data as NonNullable<typeof data>);
  const middle = $derived((sourceX + targetX) / 2);
  const left = (row: number): number => sourceY - portOffset(1, 1) + rowTop(row);
  const right = (row: number): number => targetY - portOffset(1, 1) + rowTop(row);
  const rowOf = (subtask: number): number => rowCount(subtask + 1) - 1;
  const curve = (x1: number, y1: number, x2: number, y2: number): string =>
    `${x1},${y1} C${middle},${y1} ${middle},${y2} ${x2},${y2}`;

  const lines = $derived(
    to.subtasks.flatMap(({ index, reads }) => {
      const { first = 0, last = -1 } = reads[inputIndex] ?? {};
      const rows = Array.from({ length: rowOf(last) - rowOf(first) + 1 }, (_, at) => rowOf(first) + at);
      return rows.map((row) => `M${curve(sourceX, left(row + 0.5), targetX, right(index + 0.5))}`);
    }),
  );
  const band = $derived.by(() => {
    if (to.subtasks.length === to.parallelism) return undefined;
    const lastRead = to.subtasks.at(-1)?.reads[inputIndex]?.last ?? 0;
    const top = left(input.pattern === "POINTWISE" ? rowOf(lastRead) : 0);
    const bottom = left(rowCount(from.parallelism));
    const end = VERTEX.mostRows;
    return `M${curve(sourceX, top, targetX, right(end))} L${curve(targetX, right(end + 1), sourceX, bottom)} Z`;
  });
  const y = $derived((left(0) + right(0)) / 2);
</script>

{#if band}
  <path class="band" d={band} />
{/if}
<path class="svelte-flow__edge-path channels" d={lines.join(" ")} fill="none" />
<path
  class="svelte-flow__edge-interaction"
  d={lines.join(" ")}
  fill="none"
  stroke-opacity="0"
  stroke-width="12"
/>
<text class="wire-label" x={middle} y={y - 18}>{input.shipStrategy}</text>
<text class="wire-label" x={middle} y={y - 4}>{count(input.channelCount, "channel")}</text>

<style>
  .band {
    fill: var(--wire);
    opacity: 0.16;
  }

  :global(.svelte-flow__edge) .channels {
    stroke-width: 1;
    opacity: 0.7;
  }
</style>
