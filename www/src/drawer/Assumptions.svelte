<script lang="ts">
  import { answer } from "flink-opid";
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import NodeLinks from "../ui/NodeLinks.svelte";
  import Paged from "../ui/Paged.svelte";
  import Question from "./Question.svelte";

  const editor = useEditor();
</script>

<Paged items={editor.report.analysis.assumptions}>
  {#snippet children(assumptions)}
    {#if assumptions.length === 0}
      <p class="empty">{t`No ID rests on an assumption.`}</p>
    {:else if editor.job.origin}
      <div class="bar muted">
        {t`The running job can answer these for you.`}
        <button type="button" class="link" onclick={() => (screen.importText = "")}>
          {t`Add its REST plan or savepoint`}
        </button>
      </div>
    {/if}
    <ul>
      {#each assumptions as assumption (assumption.id)}
        <Question {assumption} onanswer={(value) => editor.edit((job) => answer(job, assumption.id, value))}>
          <div class="row wrap">
            <span class="muted">{t`Decides the ID of`}</span> <NodeLinks nodes={assumption.nodes} />
          </div>
        </Question>
      {/each}
    </ul>
  {/snippet}
</Paged>
