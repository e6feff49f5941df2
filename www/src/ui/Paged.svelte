<!-- Shows the first items of a list that may be long, and more on request. -->
<script lang="ts" generics="T">
  import type { Snippet } from "svelte";
  import { t } from "../language/index.ts";

  const { items, size = 50, children }: { items: T[]; size?: number; children: Snippet<[T[]]> } = $props();

  let pages = $state(1);
  const rest = $derived(items.length - pages * size);
</script>

{@render children(items.slice(0, pages * size))}
{#if rest > 0}
  <button type="button" class="button quiet small muted" onclick={() => (pages *= 4)}>
    {t`${rest} more…`}
  </button>
{/if}
