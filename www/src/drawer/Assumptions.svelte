<script lang="ts">
  import { answer } from "flink-opid";
  import { useEditor } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import NodeLinks from "../ui/NodeLinks.svelte";
  import Paged from "../ui/Paged.svelte";
  import Prose from "../ui/Prose.svelte";

  const editor = useEditor();
</script>

<Paged items={editor.report.analysis.assumptions}>
  {#snippet children(assumptions)}
    {#if assumptions.length === 0}
      <p class="empty">No ID rests on an assumption.</p>
    {:else if editor.job.origin}
      <div class="bar muted">
        The running job can answer these for you.
        <button type="button" class="link" onclick={() => (screen.importText = "")}>
          Add its REST plan or savepoint
        </button>
      </div>
    {/if}
    <ul>
      {#each assumptions as { id, question, choices, assumed, nodes } (id)}
        <li class="entry">
          <div class="grow">
            <p><Prose text={question} /></p>
            <div class="row wrap"><span class="muted">Decides the ID of</span> <NodeLinks {nodes} /></div>
          </div>
          <div class="row wrap choices">
            {#each choices as { value, label }}
              <button
                type="button"
                class="button small"
                onclick={() => editor.edit((job) => answer(job, id, value))}
              >
                <span><Prose text={label} /></span>
                {#if value === assumed}
                  <span class="tag">assumed</span>
                {/if}
              </button>
            {/each}
          </div>
        </li>
      {/each}
    </ul>
  {/snippet}
</Paged>

<style>
  .choices {
    justify-content: end;
    max-width: 45%;
  }
</style>
