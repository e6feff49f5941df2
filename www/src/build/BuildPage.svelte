<!-- The program that the job becomes, or what keeps it from becoming one. -->
<script lang="ts">
  import DiagnosticItem from "../drawer/DiagnosticItem.svelte";
  import { t } from "../language/index.ts";
  import { beginProgram } from "../state/commands.ts";
  import { useProject } from "../state/context.ts";
  import { notices } from "../state/notices.svelte.ts";
  import { Hammer } from "../ui/icons.ts";
  import Paged from "../ui/Paged.svelte";
  import { assembler } from "./assembler.svelte.ts";
  import ProjectFiles from "./ProjectFiles.svelte";

  const project = useProject();
  const { editor } = project;
  const { library } = $derived(assembler);
  const assembly = $derived(project.design && library?.assemble(editor.report.job));

  async function keepIds(): Promise<void> {
    const { job } = await project.upgrade.find();
    editor.edit(() => job);
  }
</script>

{#if !assembly || !library}
  <div class="empty stack">
    <p>
      {t`A job that is drawn from the catalogue becomes a Flink program, whose operators have the IDs on the canvas. A sketch or an imported plan has only the shapes of its operators, and no code.`}
    </p>
    <p>
      <button type="button" class="button" onclick={beginProgram}>
        <Hammer size={15} /> {t`Begin a job from the catalogue`}
      </button>
    </p>
  </div>
{:else if assembly.files.length > 0}
  <ProjectFiles files={assembly.files} />
{:else}
  <Paged items={assembly.diagnostics}>
    {#snippet children(diagnostics)}
      <ul>
        {#each diagnostics as diagnostic}
          <DiagnosticItem {diagnostic}>
            {#if diagnostic.code === "missing-uid"}
              <button
                type="button"
                class="button small"
                title={t`Finds uids that keep the IDs that the job has now`}
                onclick={() => notices.guard(keepIds)}
              >
                {t`It is running: keep its IDs`}
              </button>
              <button type="button" class="button small primary" onclick={() => editor.edit(library.addUids)}>
                {t`It is new: add readable uids`}
              </button>
            {/if}
          </DiagnosticItem>
        {/each}
      </ul>
    {/snippet}
  </Paged>
{/if}
