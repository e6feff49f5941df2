<script lang="ts">
  import type { Snippet } from "svelte";

  const { title, children }: { title?: string; children: Snippet } = $props();
</script>

<section class="stack" aria-label={title}>
  {#if title}
    <h3>{title}</h3>
  {/if}
  {@render children()}
</section>

<style>
  section {
    padding: 12px 16px 14px;
    border-top: 1px solid var(--line);
  }
</style>
