<!-- Findings and warnings about a node. They stand below its fields, which would otherwise jump as one types. -->
<script lang="ts">
  import DiagnosticItem from "../drawer/DiagnosticItem.svelte";
  import { t } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { useProject } from "../state/context.ts";
  import Prose from "../ui/Prose.svelte";
  import { sentence } from "../words.ts";
  import Section from "./Section.svelte";

  const { id }: { id: string } = $props();

  const { editor, upgrade } = useProject();
  const findings = $derived(upgrade.obstacles.filter(({ nodes }) => nodes.includes(id)));
  const warnings = $derived(editor.report.diagnosticsOf(id).filter(({ severity }) => severity !== "error"));
</script>

{#if findings.length + warnings.length > 0}
  <Section title={t`Worth knowing`}>
    {#each findings as { message, cause, certain }}
      <p class="callout {certain ? "bad" : "warn"}">
        <Prose
          text="{certain ? "" : t`In doubt: `}{sentence(message)}{cause
            ? t` Because ${fromLibrary(cause)}.`
            : ""}"
        />
      </p>
    {/each}
    {#each warnings as diagnostic}
      <DiagnosticItem {diagnostic} isBrief />
    {/each}
  </Section>
{/if}
