<script lang="ts">
  import type { NodeProps } from "@xyflow/svelte";
  import { markOf } from "../canvas/marks.ts";
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import CertaintyTag from "../ui/CertaintyTag.svelte";
  import { count } from "../words.ts";
  import VertexFrame from "./VertexFrame.svelte";
  import { VERTEX, type VertexNode } from "./vertices.ts";

  const { data }: NodeProps<VertexNode> = $props();

  const project = useProject();
  const { editor } = project;
  const { vertex } = $derived(data);
  const rest = $derived(vertex.operators.length - VERTEX.mostRows);
  const head = $derived(editor.report.chain(vertex.id)?.operators[0]);
</script>

<VertexFrame {vertex}>
  {#snippet header()}
    <code data-testid="id">{vertex.id ?? t`No ID until the errors are fixed`}</code>
    <div class="row">
      <span class="clip grow muted">{t`slot sharing group ${vertex.slotSharingGroup}`}</span>
      <CertaintyTag certainty={head?.certainty} />
    </div>
  {/snippet}
  {#each vertex.operators.slice(0, VERTEX.mostRows) as { node, name, id }}
    {const mark = $derived(markOf(project, node))}
    <li class={{ info: editor.selection.nodes.has(node) }}>
      <button type="button" class="grow" title={name} onclick={() => editor.select([node])}>
        <span class="clip">{name}</span>
      </button>
      {#if mark}
        <span class="tag {mark.tone}" title={mark.detail}>{mark.text}</span>
      {:else if id}
        <code class="muted" title={id}>{id.slice(0, 8)}…</code>
      {/if}
    </li>
  {/each}
  {#if rest > 0}
    <li class="muted">{t`and ${count(rest, "more operator")}`}</li>
  {/if}
</VertexFrame>
