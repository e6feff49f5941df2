<script lang="ts">
  import { type Job, releases } from "flink-opid";
  import { patched } from "../job/edits.ts";
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import NumberField from "../ui/NumberField.svelte";
  import SelectField from "../ui/SelectField.svelte";
  import TextField from "../ui/TextField.svelte";
  import Section from "./Section.svelte";

  const SWITCHES = [
    ["chaining", t`Chain operators`],
    ["chainAcrossMaxParallelism", t`Chain across different max parallelism`],
  ] as const;

  const editor = useEditor();

  /** The value of a field, and the way to change it. */
  function field<K extends keyof Job>(key: K) {
    const onedit = (value: Job[K], gesture?: string): void =>
      editor.edit((job) => patched(job, { [key]: value }), gesture);
    return { value: editor.job[key], onedit };
  }

  const flink = $derived(field("flink"));
  const [, minor, patch] = $derived(/^(\d+\.\d+)(?:\.(\d+))?/.exec(flink.value ?? "") ?? []);
  const minors = $derived([...new Set([...releases(), ...(minor ? [minor] : [])])].reverse());
</script>

<Section>
  <TextField label={t`Name`} placeholder={t`Untitled job`} {...field("name")} />
  <div class="pair">
    <SelectField
      label={t`Flink release`}
      value={minor}
      options={[[undefined, t`Not known`], ...minors.map((release): [string, string] => [release, release])]}
      onedit={flink.onedit}
    />
    <div>
      {#if minor}
        <NumberField
          label={t`Patch number`}
          placeholder={t`The latest`}
          value={patch === undefined ? undefined : Number(patch)}
          onedit={(patch, gesture) =>
            flink.onedit(patch === undefined ? minor : `${minor}.${patch}`, gesture)}
        />
      {/if}
    </div>
    <NumberField label={t`Parallelism`} placeholder={t`Not known`} {...field("parallelism")} />
    <NumberField label={t`Max parallelism`} placeholder={t`Not set`} {...field("maxParallelism")} />
  </div>
  <SelectField
    label={t`Declaration order`}
    {...field("order")}
    value={editor.job.order ?? "declared"}
    options={[
      ["declared", t`As the nodes are listed`],
      ["levels", t`Level by level from the sources`],
    ]}
  />
  {#each SWITCHES as [key, label]}
    <label class="row">
      <input type="checkbox" bind:checked={() => field(key).value ?? true, (isOn) => field(key).onedit(isOn)}>
      {label}
    </label>
  {/each}
</Section>
