<script lang="ts">
  import type { ClassValue } from "svelte/elements";
  import type { Template } from "../job/kinds.ts";
  import { t } from "../language/index.ts";
  import { drag } from "./drag.svelte.ts";

  const {
    entry,
    onchoose,
    class: looks,
  }: { entry: Template; onchoose: (template: Template) => void; class?: ClassValue } = $props();

  function ondragstart(event: DragEvent): void {
    // Firefox starts no drag without data.
    event.dataTransfer?.setData("application/x-flink-opid-kind", entry.node.kind);
    drag.template = entry;
  }
</script>

<button
  type="button"
  draggable="true"
  class={looks}
  title={t`${entry.call} Drag it onto the canvas or an edge, or click to add it behind the selection.`}
  onclick={() => onchoose(entry)}
  {ondragstart}
  ondragend={() => (drag.template = drag.edge = undefined)}
>
  <entry.icon size={17} color="var(--{entry.family})" />
  <span class="clip">{entry.label}</span>
</button>

<style>
  button {
    cursor: grab;
  }
</style>
