<!-- The settings of a catalogue operator, with its problem beside the setting that has it, and its schemas. -->
<script lang="ts">
  import type { JobNode } from "flink-opid";
  import type { CatalogueOperator } from "flink-opid/assemble";
  import Section from "../inspector/Section.svelte";
  import { patched, updateEdge, updateNode } from "../job/edits.ts";
  import { portsOf } from "../job/kinds.ts";
  import { t, translate } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { useProject } from "../state/context.ts";
  import Prose from "../ui/Prose.svelte";
  import { sentence } from "../words.ts";
  import FieldPicker from "./FieldPicker.svelte";
  import SchemaList from "./SchemaList.svelte";
  import SettingField from "./SettingField.svelte";

  const { node, operator }: { node: JobNode; operator: CatalogueOperator } = $props();

  const project = useProject();
  const { editor } = project;
  const design = $derived(project.designOf(node.id));
  const problems = $derived(project.design?.diagnostics.filter(({ nodes }) => nodes.includes(node.id)) ?? []);
  const inEdges = $derived([...editor.report.job.edges.entries()].filter(([, { to }]) => to === node.id));
  // A source's settings name its own fields.
  const schema = $derived(inEdges[0] ? project.designOf(inEdges[0][1].from)?.output : design?.output);

  function set(name: string, value: unknown, gesture?: string): void {
    const settings = patched(node.settings ?? {}, { [name]: value });
    editor.edit((job) => updateNode(job, node.id, { settings }), gesture);
  }
</script>

{#snippet trouble()}
  {#each problems as { message, fix }}
    <p class="callout bad" role="status">
      <Prose text="{sentence(message)} {fromLibrary(fix.description)}" />
    </p>
  {/each}
{/snippet}

<Section title={translate(operator.title)}>
  <p class="muted"><Prose text={fromLibrary(operator.summary)} /></p>
  {#if operator.keyed}
    {#each inEdges as [index, edge] (index)}
      <FieldPicker
        label={inEdges.length > 1 ? t`Keys of ${editor.report.label(edge.from)}` : t`Keys`}
        schema={project.designOf(edge.from)?.output}
        value={edge.keys}
        onedit={(keys) => editor.edit((job) => updateEdge(job, index, { partitioning: "hash", keys }))}
      />
    {/each}
  {/if}
  {#each operator.settings as spec (spec.name)}
    <div class="setting">
      <SettingField
        {spec}
        {schema}
        value={node.settings?.[spec.name]}
        onedit={(value, gesture) => set(spec.name, value, gesture)}
      />
      <p class="help muted"><Prose text={sentence(spec.help)} /></p>
    </div>
    {#if design?.faultySetting === spec.name}
      {@render trouble()}
    {/if}
  {/each}
  {#if !design?.faultySetting}
    {@render trouble()}
  {/if}
</Section>

<Section title={t`Fields`}>
  {#each design?.inputs ?? [] as input, index}
    <SchemaList label={design?.inputs.length === 1 ? t`In` : t`Input ${index + 1}`} schema={input} />
  {/each}
  {#if portsOf(node.kind).outputs > 0}
    <SchemaList label={t`Out`} schema={design?.output ?? null} />
  {/if}
</Section>

<style>
  .help {
    margin-top: 2px;
    font-size: 11px;
  }
</style>
