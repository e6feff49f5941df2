<script lang="ts">
  import { useEditor } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { shortened } from "../words.ts";
  import Paged from "./Paged.svelte";

  const { nodes }: { nodes: string[] } = $props();

  const editor = useEditor();
</script>

<Paged items={nodes} size={8}>
  {#snippet children(shown)}
    {#each shown as node}
      <button type="button" class="tag info" onclick={() => screen.reveal(editor, [node])}>
        {shortened(editor.report.label(node), 32)}
      </button>
    {/each}
  {/snippet}
</Paged>
