<script lang="ts">
  import type { JobNode, Kind } from "flink-opid";
  import { untrack } from "svelte";
  import { assembler } from "../build/assembler.svelte.ts";
  import { updateNode } from "../job/edits.ts";
  import { infoOf, isShape, SHAPES } from "../job/kinds.ts";
  import { t, translate } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import NumberField from "../ui/NumberField.svelte";
  import SelectField from "../ui/SelectField.svelte";
  import TextField from "../ui/TextField.svelte";
  import Section from "./Section.svelte";

  const { node }: { node: JobNode } = $props();

  const editor = useEditor();
  const kinds = $derived([
    ...Object.entries(SHAPES).map(([kind, { label }]): [Kind, string] => [kind as Kind, label]),
    ...assembler.operators.map(({ kind, title }): [Kind, string] => [kind, translate(title)]),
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
    if (node.uid !== node.uid.trim()) return t`The space at its start or end is hashed too.`;
    return node.sql || node.partOf ? t`A program cannot set the uid of this operator.` : undefined;
  });
  const hasCommitter = $derived(
    infoOf(node.kind).shape === "committingSink" ||
      node.committerUidHash !== undefined ||
      editor.job.nodes.some(({ partOf }) => partOf?.node === node.id && partOf.role === "committer"),
  );
  const hasMore = untrack(() => !!(node.slotSharingGroup ?? node.uidHash ?? node.committerUidHash));
  const ofJob = (value: number | undefined): string =>
    value === undefined ? t`the job’s` : t`${value}, the job’s`;
</script>

<Section>
  <div class="pair">
    <TextField label={t`Name`} placeholder={node.id} {...field("name")} />
    <SelectField label={t`Kind`} options={kinds} value={node.kind} onedit={changeKind} />
  </div>
  <TextField
    label="uid"
    isCode
    placeholder={node.knownId ? t`Not known` : t`None: the ID follows from the graph`}
    warning={uidWarning}
    {...field("uid")}
  />
  <div class="pair">
    <NumberField
      label={t`Parallelism`}
      placeholder={ofJob(editor.job.parallelism)}
      {...field("parallelism")}
    />
    <NumberField
      label={t`Max parallelism`}
      placeholder={ofJob(editor.job.maxParallelism)}
      {...field("maxParallelism")}
    />
    <SelectField
      label={t`Chaining`}
      options={[
        [undefined, t`Default`],
        ["new", "startNewChain"],
        ["never", "disableChaining"],
        ["always", t`Always`],
      ]}
      {...field("chain")}
    />
    <SelectField
      label={t`State`}
      options={[
        [undefined, isShape(node.kind) ? t`Not known` : t`As its kind`],
        [true, t`Stateful`],
        [false, t`Stateless`],
      ]}
      {...field("stateful")}
    />
  </div>
  <details open={hasMore}>
    <summary>{t`More settings`}</summary>
    <div class="stack">
      <TextField
        label={t`Slot sharing group`}
        placeholder={t`That of its inputs`}
        {...field("slotSharingGroup")}
      />
      <TextField
        label={t`uid hash`}
        isCode
        placeholder={t`32 hex digits, for setUidHash`}
        {...field("uidHash")}
      />
      {#if hasCommitter}
        <TextField
          label={t`Committer’s uid hash`}
          isCode
          placeholder={t`32 hex digits`}
          {...field("committerUidHash")}
        />
      {/if}
      <div class="pair">
        <SelectField
          label={t`Yields to the mailbox`}
          options={[
            [undefined, t`As its kind`],
            [true, t`Yes`],
            [false, t`No`],
          ]}
          {...field("yielding")}
        />
        <SelectField
          label={t`Has a coordinator`}
          options={[
            [undefined, t`As its kind`],
            [true, t`Yes`],
            [false, t`No`],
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
