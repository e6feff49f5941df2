<script lang="ts">
  import type { JobEdge, Partitioning } from "flink-opid";
  import FieldPicker from "../build/FieldPicker.svelte";
  import SchemaList from "../build/SchemaList.svelte";
  import { updateEdge } from "../job/edits.ts";
  import { portsOf } from "../job/kinds.ts";
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import Prose from "../ui/Prose.svelte";
  import SelectField from "../ui/SelectField.svelte";
  import TextField from "../ui/TextField.svelte";
  import { sentence } from "../words.ts";
  import Section from "./Section.svelte";

  const { edge, index }: { edge: JobEdge; index: number } = $props();

  const PARTITIONINGS: Record<Partitioning, string> = {
    auto: t`Automatic: forward or rebalance`,
    forward: "forward",
    hash: "keyBy",
    rebalance: "rebalance",
    rescale: "rescale",
    shuffle: "shuffle",
    broadcast: "broadcast",
    global: "global",
    custom: "partitionCustom",
  };

  const project = useProject();
  const { editor } = project;
  const schema = $derived(project.designOf(edge.from)?.output);
  const reason = $derived(editor.report.reasonOf(index));

  function update(changes: Partial<JobEdge>, gesture?: string): void {
    editor.edit((job) => updateEdge(job, index, changes), gesture);
  }

  function splitKeys(text: string | undefined): string[] | undefined {
    return text?.split(/[,，]/).flatMap((key) => key.trim() || []);
  }
</script>

<Section>
  <SelectField
    label={t`Partitioning`}
    value={edge.partitioning ?? "auto"}
    options={Object.entries(PARTITIONINGS) as [Partitioning, string][]}
    onedit={(value) => update({ partitioning: value === "auto" ? undefined : value })}
  />
  {#if edge.partitioning === "hash" && schema}
    <FieldPicker label={t`Keys`} {schema} value={edge.keys} onedit={(keys) => update({ keys })} />
  {:else if edge.partitioning === "hash" || edge.keys}
    <TextField
      label={t`Keys`}
      placeholder={t`Fields, with commas between them`}
      value={edge.keys?.join(", ")}
      onedit={(text, gesture) => update({ keys: splitKeys(text) }, gesture)}
    />
  {/if}
  {#if portsOf(editor.report.node(edge.to)?.kind ?? "sink").inputs === 2 || (edge.input ?? 1) !== 1}
    <SelectField
      label={t`Input`}
      value={edge.input ?? 1}
      options={[
        [1, t`First`],
        [2, t`Second`],
      ]}
      onedit={(input) => update({ input })}
    />
  {/if}
  <TextField
    label={t`Side output`}
    placeholder={t`None: the main output`}
    value={edge.sideOutput}
    onedit={(sideOutput, gesture) => update({ sideOutput }, gesture)}
  />
</Section>

{#if schema}
  <Section><SchemaList label={t`It carries`} {schema} /></Section>
{/if}

{#if reason}
  <Section title={reason.chained ? t`Why chained?` : t`Why not chained?`}>
    <p><Prose text={sentence(reason.reason)} /></p>
  </Section>
{/if}
