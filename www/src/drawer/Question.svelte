<script lang="ts">
  import type { Assumption } from "flink-opid";
  import type { Snippet } from "svelte";
  import { t } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import Prose from "../ui/Prose.svelte";

  interface Props {
    assumption: Assumption;
    onanswer: (value: string) => void;
    children?: Snippet;
  }

  const { assumption, onanswer, children }: Props = $props();
</script>

<li class="entry">
  <div class="grow">
    <p><Prose text={fromLibrary(assumption.question)} /></p>
    {@render children?.()}
  </div>
  <div class="row wrap choices">
    {#each assumption.choices as { value, label }}
      <button type="button" class="button small" onclick={() => onanswer(value)}>
        <span><Prose text={fromLibrary(label)} /></span>
        {#if value === assumption.assumed}
          <span class="tag">{t`assumed`}</span>
        {/if}
      </button>
    {/each}
  </div>
</li>

<style>
  .choices {
    justify-content: end;
    max-width: 45%;
  }
</style>
