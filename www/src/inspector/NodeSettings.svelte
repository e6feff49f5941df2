<script lang="ts">
  import type { JobNode, Kind } from "flink-opid";
  import { untrack } from "svelte";
  import { assembler } from "../build/assembler.svelte.ts";
  import { updateNode } from "../job/edits.ts";
  import { infoOf, isShape, SHAPES } from "../job/kinds.ts";
  import { useEditor } from "../state/context.ts";
  import NumberField from "../ui/NumberField.svelte";
  import SelectField from "../ui/SelectField.svelte";
  import TextField from "../ui/TextField.svelte";
  import Section from "./Section.svelte";

  const { node }: { node: JobNode } = $props();

  const editor = useEditor();
  const kinds = $derived([
    ...Object.entries(SHAPES).map(([kind, { label }]): [Kind, string] => [kind as Kind, label]),
    ...assembler.operators.map(({ kind, title }): [Kind, string] => [kind, title]),
  ]);

  function changeKind(kind: Kind): void {
    const settings = assembler.operatorOf(kind)?.initial;
    editor.edit((job) =>
      updateNode(job, node.id, { kind, ...(settings && { settings, stateful: undefined }) }),
    );
  }

  /** The value of a field, and the way to change it. */
  function field<K extends keyof JobNode>(key: K) {
    const onedit = (value: JobNode[K], gesture?: string): void =>
      editor.edit((job) => updateNode(job, node.id, { [key]: value }), gesture);
    return { value: node[key], onedit };
  }

  const uidWarning = $derived.by(() => {
    if (node.uid === undefined) return undefined;
    if (node.uid !== node.uid.trim()) return "The space at its start or end is hashed too.";
    return node.sql || node.partOf ? "A program cannot set the uid of this operator." : undefined;
  });
  const hasCommitter = $derived(
    infoOf(node.kind).shape === "committingSink" ||
      node.committerUidHash !== undefined ||
      editor.job.nodes.some(({ partOf }) => partOf?.node === node.id && partOf.role === "committer"),
  );
  const hasMore = untrack(() => !!(node.slotSharingGroup ?? node.uidHash ?? node.committerUidHash));
  const ofJob = (value: number | undefined): string =>
    value === undefined ? "the job’s" : `${value}, the job’s`;
</script>

<Section>
  <div class="pair">
    <TextField label="Name" placeholder={node.id} {...field("name")} />
    <SelectField label="Kind" options={kinds} value={node.kind} onedit={changeKind} />
  </div>
  <TextField
    label="uid"
    isCode
    placeholder={node.knownId ? "Not known" : "None: the ID follows from the graph"}
    warning={uidWarning}
    {...field("uid")}
  />
  <div class="pair">
    <NumberField label="Parallelism" placeholder={ofJob(editor.job.parallelism)} {...field("parallelism")} />
    <NumberField
      label="Max parallelism"
      placeholder={ofJob(editor.job.maxParallelism)}
      {...field("maxParallelism")}
    />
    <SelectField
      label="Chaining"
      options={[
        [undefined, "Default"],
        ["new", "startNewChain"],
        ["never", "disableChaining"],
        ["always", "Always"],
      ]}
      {...field("chain")}
    />
    <SelectField
      label="State"
      options={[
        [undefined, isShape(node.kind) ? "Not known" : "As its kind"],
        [true, "Stateful"],
        [false, "Stateless"],
      ]}
      {...field("stateful")}
    />
  </div>
  <details open={hasMore}>
    <summary>More settings</summary>
    <div class="stack">
      <TextField label="Slot sharing group" placeholder="That of its inputs" {...field("slotSharingGroup")} />
      <TextField label="uid hash" isCode placeholder="32 hex digits, for setUidHash" {...field("uidHash")} />
      {#if hasCommitter}
        <TextField
          label="Committer’s uid hash"
          isCode
          placeholder="32 hex digits"
          {...field("committerUidHash")}
        />
      {/if}
      <div class="pair">
        <SelectField
          label="Yields to the mailbox"
          options={[
            [undefined, "As its kind"],
            [true, "Yes"],
            [false, "No"],
          ]}
          {...field("yielding")}
        />
        <SelectField
          label="Has a coordinator"
          options={[
            [undefined, "As its kind"],
            [true, "Yes"],
            [false, "No"],
          ]}
          {...field("coordinator")}
        />
      </div>
      {#if node.description}
        <pre>{node.description}</pre>
      {/if}
    </div>
  </details>
</Section>

<style>
  details .stack {
    margin-top: 8px;
  }
</style>
