<script lang="ts">
  import { PALETTE, type Template } from "../job/kinds.ts";
  import { drag } from "./drag.svelte.ts";

  const { onchoose }: { onchoose: (template: Template) => void } = $props();
</script>

<div class="palette floating" role="toolbar" aria-label="Add a node">
  {#each PALETTE as entry, index (entry)}
    <button
      type="button"
      draggable="true"
      class={{ first: index > 0 && PALETTE[index - 1]?.family !== entry.family }}
      title="{entry.call}. Drag it onto the canvas or an edge, or click to add it behind the selection."
      onclick={() => onchoose(entry)}
      ondragstart={(event) => {
        // Firefox starts no drag without data.
        event.dataTransfer?.setData("application/x-flink-opid-kind", entry.node.kind);
        drag.template = entry;
      }}
      ondragend={() => (drag.template = drag.edge = undefined)}
    >
      <entry.icon size={17} color="var(--{entry.family})" />
      {entry.label}
    </button>
  {/each}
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

  button {
    position: relative;
    flex-direction: column;
    gap: 3px;
    min-width: 58px;
    padding: 6px 9px 4px;
    font-size: 11px;
    cursor: grab;
  }

  button:hover {
    background: var(--sunken);
  }

  .first {
    margin-left: 9px;
  }

  .first::before {
    position: absolute;
    inset: 6px auto 6px -5px;
    border-left: 1px solid var(--line);
    content: "";
  }
</style>
