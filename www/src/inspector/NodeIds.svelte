<script lang="ts">
  import DiagnosticItem from "../drawer/DiagnosticItem.svelte";
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import CertaintyTag from "../ui/CertaintyTag.svelte";
  import IdRow from "../ui/IdRow.svelte";
  import { spaced } from "../words.ts";
  import Section from "./Section.svelte";

  const { id }: { id: string } = $props();

  const project = useProject();
  const { editor } = project;
</script>

<Section>
  {#each editor.report.operatorsOf(id) as operator, index}
    {const former = $derived(project.formerId(operator))}
    {#if operator.id}
      <IdRow label={index === 0 ? t`Operator ID` : t`ID of the ${spaced(operator.role)}`} id={operator.id}>
        <CertaintyTag certainty={operator.certainty} />
      </IdRow>
    {/if}
    {#if former}
      <IdRow
        label={project.upgrade.result?.value ? t`In the deployed version` : t`Before the last edit`}
        id={former}
        isStale
      />
    {/if}
    {#if operator.userId}
      <IdRow label={t`Second ID, from the uid hash`} id={operator.userId} />
    {/if}
    {#if operator.vertex && index === 0 && operator.vertex !== operator.id}
      <IdRow label={t`Vertex ID, as in Flink’s web UI`} id={operator.vertex} />
    {/if}
  {/each}
  {#each editor.report.diagnosticsOf(id).filter(({ severity }) => severity === "error") as diagnostic}
    <DiagnosticItem {diagnostic} isBrief />
  {:else}
    {#if !editor.report.operatorsOf(id)[0]?.id}
      <p class="muted">{t`The ID is withheld, because an error elsewhere in the job puts it in doubt.`}</p>
    {/if}
  {/each}
</Section>
