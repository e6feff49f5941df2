<script lang="ts">
  import { BaseEdge, type EdgeProps, getBezierPath } from "@xyflow/svelte";
  import { t } from "../language/index.ts";
  import type { VertexEdge } from "./vertices.ts";

  const { data, sourceX, sourceY, sourcePosition, targetX, targetY, targetPosition }: EdgeProps<VertexEdge> =
    $props();

  const [path, x, y] = $derived(
    getBezierPath({ sourceX, sourceY, sourcePosition, targetX, targetY, targetPosition }),
  );
</script>

<BaseEdge {path} interactionWidth={32} />
<text class="wire-label" {x} y={y - 6}>{data?.input.shipStrategy}</text>
<text class="wire-label" {x} y={y + 14}>
  {data?.input.pattern === "POINTWISE" ? t`pointwise` : t`all to all`}
</text>
