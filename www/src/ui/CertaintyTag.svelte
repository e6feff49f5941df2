<!-- Says that an ID is assumed or proven. An exact one needs no word. -->
<script lang="ts">
  import type { Certainty } from "flink-opid";
  import { t } from "../language/index.ts";

  const { certainty }: { certainty: Certainty | null | undefined } = $props();
</script>

{#if certainty === "assumed"}
  <span class="tag assumed" title={t`Holds only if the listed assumptions do`}>{t`assumed`}</span>
{:else if certainty === "proven"}
  <span class="tag good" title={t`Confirmed by an ID of the real job`}>{t`proven`}</span>
{/if}

<style>
  .assumed {
    outline: 1px dashed var(--wire);
    outline-offset: -1px;
    background: none;
  }
</style>
