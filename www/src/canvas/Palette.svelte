<script lang="ts">
  import { PALETTE, type Template } from "../job/kinds.ts";
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import { Library } from "../ui/icons.ts";
  import PaletteButton from "./PaletteButton.svelte";

  const { onchoose }: { onchoose: (template: Template) => void } = $props();

  const project = useProject();
</script>

<div class="palette floating" role="toolbar" aria-label={t`Add a node`}>
  {#each PALETTE as entry, index (entry)}
    <PaletteButton
      {entry}
      {onchoose}
      class={{ first: index > 0 && PALETTE[index - 1]?.family !== entry.family }}
    />
  {/each}
  <button
    type="button"
    class="first"
    title={t`Operators with settings, from which a program can be built`}
    onclick={() => (project.showsCatalogue = true)}
  >
    <Library size={17} />
    {t`Catalogue`}
  </button>
</div>

<style>
  .palette {
    position: absolute;
    top: 12px;
    left: 50%;
    z-index: 5;
    display: flex;
    width: max-content;
    max-width: calc(100% - 24px);
    padding: 4px;
    overflow-x: auto;
    translate: -50%;
  }

  .palette > :global(button) {
    position: relative;
    flex-direction: column;
    gap: 3px;
    min-width: 58px;
    padding: 6px 9px 4px;
    font-size: 11px;
  }

  .palette > :global(button:hover) {
    background: var(--sunken);
  }

  .palette > :global(.first) {
    margin-left: 9px;
  }

  .palette > :global(.first::before) {
    position: absolute;
    inset: 6px auto 6px -5px;
    border-left: 1px solid var(--line);
    content: "";
  }
</style>
