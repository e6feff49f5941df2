<!-- Marks the job as deployed, and from then on shows the verdict. -->
<script lang="ts">
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { Rocket } from "../ui/icons.ts";
  import { VERDICTS } from "./words.ts";

  const { upgrade } = useProject();

  function onclick(): void {
    if (!upgrade.result) upgrade.deployOpenJob();
    screen.tab = "upgrade";
  }
</script>

{#if upgrade.result}
  {const { text, tone, icon: Icon } = $derived(VERDICTS[upgrade.result.value?.verdict ?? "unknown"])}
  <button type="button" class="button verdict {tone}" data-testid="verdict" {onclick}>
    <Icon size={15} />
    <span
      ><span class="roomy">{t`Upgrade:`}</span> {text.toLowerCase()}{upgrade.deployment?.decisions
        .acceptAssumptions
        ? t`, as assumed`
        : ""}</span
    >
  </button>
{:else}
  <button
    type="button"
    class="button quiet"
    aria-label={t`Mark as deployed`}
    title={t`From then on, each edit shows whether the job would keep its state`}
    {onclick}
  >
    <Rocket size={15} /> <span class="roomy">{t`Mark as deployed`}</span>
  </button>
{/if}

<style>
  .verdict {
    border-color: currentcolor;
  }
</style>
