<script lang="ts">
  import type { Schema } from "flink-opid/assemble";
  import { t } from "../language/index.ts";

  const { label, schema }: { label: string; schema: Schema | null } = $props();
</script>

<section aria-label={label}>
  <h4 class="row muted">
    {label}
    {#if schema?.hasTime}
      <span class="tag">{t`with event time`}</span>
    {/if}
  </h4>
  <ul>
    {#each schema?.fields ?? [] as { name, type, notNull }}
      <li class="row">
        <code class="grow">{name}</code> <code class="muted">{type}{notNull ? " not null" : ""}</code>
      </li>
    {:else}
      <li class="muted">{t`Not known until a problem is fixed.`}</li>
    {/each}
  </ul>
</section>

<style>
  h4 {
    margin: 0 0 2px;
    font-size: 12px;
    font-weight: 400;
  }
</style>
