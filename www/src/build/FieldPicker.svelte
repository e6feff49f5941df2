<!-- Some of a schema's fields, in the order that they are picked. -->
<script lang="ts">
  import type { Schema } from "flink-opid/assemble";
  import { t } from "../language/index.ts";

  interface Props {
    label: string;
    schema: Schema | null | undefined;
    value: string[] | undefined;
    onedit: (value: string[] | undefined) => void;
  }

  const { label, schema, value = [], onedit }: Props = $props();

  // A field that the schema has lost stays in sight, so that it can be taken out.
  const names = $derived([...new Set([...(schema?.fields.map(({ name }) => name) ?? []), ...value])]);

  function toggle(name: string): void {
    const picked = value.includes(name) ? value.filter((other) => other !== name) : [...value, name];
    onedit(picked.length > 0 ? picked : undefined);
  }
</script>

<fieldset>
  <legend>{label}</legend>
  <div class="row wrap">
    {#each names as name}
      <label class="row">
        <input type="checkbox" bind:checked={() => value.includes(name), () => toggle(name)}>
        <code>{name}</code>
      </label>
    {:else}
      <span class="muted">{t`No field is known yet.`}</span>
    {/each}
  </div>
</fieldset>

<style>
  label {
    gap: 5px;
    margin-right: 4px;
  }
</style>
