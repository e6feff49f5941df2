<script lang="ts">
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import Paged from "../ui/Paged.svelte";
  import DiagnosticItem from "./DiagnosticItem.svelte";

  const project = useProject();
</script>

<Paged items={project.diagnostics}>
  {#snippet children(diagnostics)}
    {#if diagnostics.length === 0}
      <p class="empty">{t`No problem was found in this job.`}</p>
    {/if}
    <ul>
      {#each diagnostics as diagnostic}
        <DiagnosticItem {diagnostic} />
      {/each}
    </ul>
  {/snippet}
</Paged>
