<script lang="ts">
  import type { Snippet } from "svelte";

  const { id, label, problem, children }: { id: string; label: string; problem?: string; children: Snippet } =
    $props();
</script>

<div>
  <label class="muted" for={id}>{label}</label>
  {@render children()}
  {#if problem}
    <p role="status">{problem}</p>
  {/if}
</div>

<style>
  label {
    display: block;
    margin-bottom: 2px;
    font-size: 12px;
  }

  p {
    margin-top: 2px;
    color: var(--warn);
    font-size: 12px;
  }
</style>
