<!-- What the cards of the JobGraph and the ExecutionGraph share. -->
<script lang="ts">
  import { Handle, Position } from "@xyflow/svelte";
  import type { Snippet } from "svelte";
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import { VERTEX, type Vertex } from "./vertices.ts";

  const { vertex, header, children }: { vertex: Vertex; header: Snippet; children: Snippet } = $props();

  const editor = useEditor();
</script>

<div class="card vertex" style:--header="{VERTEX.header}px" style:--row="{VERTEX.row}px">
  <div class="head">
    <div class="row">
      <button type="button" class="grow" onclick={() => editor.select(vertex.nodes.slice(0, 1))}>
        <strong class="clip" title={vertex.name}>{vertex.name}</strong>
      </button>
      <span class="muted" title={t`Parallelism`}>×{vertex.parallelism}</span>
    </div>
    {@render header()}
  </div>
  <ul>
    {@render children()}
  </ul>
</div>
<Handle type="target" id="1" position={Position.Left} style="visibility: hidden" />
<Handle type="source" id="1" position={Position.Right} style="visibility: hidden" />

<style>
  .vertex {
    justify-content: start;
    padding: 0;
    font-size: 11px;
  }

  .head {
    flex: none;
    height: calc(var(--header) - 1px);
    padding: 6px 10px 0;
    border-bottom: 1px solid var(--line);
  }

  .vertex :global(code) {
    font-size: 11px;
  }

  ul > :global(li) {
    display: flex;
    gap: 8px;
    align-items: center;
    height: var(--row);
    padding: 0 10px;
  }
</style>
