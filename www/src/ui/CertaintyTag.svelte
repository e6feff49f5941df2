<!-- Says that an ID is assumed or proven. An exact one needs no word. -->
<script lang="ts">
  import type { Certainty } from "flink-opid";

  const { certainty }: { certainty: Certainty | null | undefined } = $props();
</script>

{#if certainty === "assumed"}
  <span class="tag assumed" title="Holds only if the listed assumptions do">assumed</span>
{:else if certainty === "proven"}
  <span class="tag good" title="Confirmed by an ID of the real job">proven</span>
{/if}

<style>
  .assumed {
    outline: 1px dashed var(--wire);
    outline-offset: -1px;
    background: none;
  }
</style>
