<!-- A sentence from the library, whose `quoted` names are set as code. It is never read as HTML. -->
<script lang="ts">
  const { text }: { text: string } = $props();

  const parts = $derived(text.split(/`([^`]*)`/));
</script>

{#each parts as part, index}
  <svelte:element this={index % 2 === 1 ? "code" : "span"}>{part}</svelte:element>
{/each}

<style>
  code {
    padding: 0 3px;
    border-radius: 3px;
    background: color-mix(in srgb, currentcolor 9%, transparent);
  }
</style>
