<script lang="ts">
  import { BaseEdge, type EdgeProps, EdgeReconnectAnchor, getBezierPath } from "@xyflow/svelte";
  import { useEditor } from "../state/context.ts";
  import { shortened } from "../words.ts";
  import { drag } from "./drag.svelte.ts";

  const { id, selected, sourceX, sourceY, sourcePosition, targetX, targetY, targetPosition }: EdgeProps =
    $props();

  const editor = useEditor();
  const index = $derived(Number(id));
  const [path, x, y] = $derived(
    getBezierPath({ sourceX, sourceY, sourcePosition, targetX, targetY, targetPosition }),
  );
  const edge = $derived(editor.report.job.edges[index]);
  const flow = $derived(editor.report.flowOf(index));
  const partitioning = $derived(flow?.partitioning ?? edge?.partitioning);
  const label = $derived(partitioning === "hash" ? "keyBy" : flow?.chained ? undefined : partitioning);
  const detail = $derived(edge?.sideOutput ?? edge?.keys?.join(", "));
</script>

<BaseEdge
  {path}
  interactionWidth={32}
  class={{
    unchained: !flow?.chained,
    faulty: editor.report.isFaultyEdge(index),
    target: drag.edge === index,
  }}
/>
{#if label}
  <text class="wire-label" {x} y={y - 6}>{label}</text>
{/if}
{#if detail}
  <text class="wire-label" {x} y={y + 14}>{shortened(detail, 12)}</text>
{/if}
{#if selected}
  <EdgeReconnectAnchor type="source" position={{ x: sourceX, y: sourceY }} />
  <EdgeReconnectAnchor type="target" position={{ x: targetX, y: targetY }} />
{/if}
