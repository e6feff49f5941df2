<script lang="ts">
  import { whatIf } from "flink-opid";
  import { t } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { useEditor } from "../state/context.ts";
  import NodeLinks from "../ui/NodeLinks.svelte";
  import Prose from "../ui/Prose.svelte";
  import { count, sentence } from "../words.ts";
  import Section from "./Section.svelte";

  const { id }: { id: string } = $props();

  const editor = useEditor();
  const { job, analysis } = $derived(editor.report);
  // With IDs withheld, every edit would seem to change nothing.
  const isSound = $derived(analysis.diagnostics[0]?.severity !== "error");
</script>

{#if isSound && editor.report.operatorsOf(id).length > 0}
  <Section title={t`What an edit here would change`}>
    <ul class="stack">
      {#each whatIf(job, id) as { edit, description, changes, error } (edit)}
        <li>
          <div class="row">
            <span class="grow">{fromLibrary(description)}</span>
            {#if error}
              <span class="tag bad">{t`refused`}</span>
            {:else if changes.length > 0}
              <span class="tag warn">{count(changes.length, "ID")}</span>
            {:else}
              <span class="tag good">{t`no ID`}</span>
            {/if}
          </div>
          {#if error}
            <p class="muted"><Prose text={sentence(error)} /></p>
          {:else}
            <div class="row wrap"><NodeLinks nodes={[...new Set(changes.map(({ node }) => node))]} /></div>
          {/if}
        </li>
      {/each}
    </ul>
  </Section>
{/if}
