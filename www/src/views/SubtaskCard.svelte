<script lang="ts">
  import type { NodeProps } from "@xyflow/svelte";
  import type { MaxParallelismSource, Span } from "flink-opid";
  import { t } from "../language/index.ts";
  import { count } from "../words.ts";
  import VertexFrame from "./VertexFrame.svelte";
  import type { VertexNode } from "./vertices.ts";

  const { data }: NodeProps<VertexNode> = $props();

  const SOURCES: Record<MaxParallelismSource, string> = {
    operator: t`set on the operator`,
    job: t`set on the job`,
    derived: t`Flink’s default`,
  };

  const { vertex } = $derived(data);
  const rest = $derived(vertex.parallelism - vertex.subtasks.length);

  const range = ({ first, last }: Span): string => (first === last ? `${first}` : `${first}–${last}`);
</script>

<VertexFrame {vertex}>
  {#snippet header()}
    <p class="clip muted">
      {t`max parallelism ${vertex.maxParallelism}, ${SOURCES[vertex.maxParallelismFrom]}`}
    </p>
    <p class="muted">{vertex.keyed ? t`keyed: records go by key group` : t`no keyBy leads into it`}</p>
  {/snippet}
  {#each vertex.subtasks as { index, keyGroups, region }}
    <li data-testid="subtask">
      <span class="tag index">#{index}</span>
      <span class="clip grow">{vertex.keyed && keyGroups ? t`key groups ${range(keyGroups)}` : ""}</span>
      <span class="muted" title={t`A failure restarts all subtasks of its region`}
        >{t`region ${region}`}</span
      >
    </li>
  {/each}
  {#if rest > 0}
    <li class="muted">{t`and ${count(rest, "more subtask")}`}</li>
  {/if}
</VertexFrame>

<style>
  .index {
    font-variant-numeric: tabular-nums;
  }
</style>
