<!-- The two answers for each route. The chosen one is that of the verdict and of a repair. -->
<script lang="ts">
  import type { Check, Route } from "flink-opid";
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import { ROUTES, VERDICTS } from "./words.ts";

  const { check }: { check: Check } = $props();

  const { upgrade } = useProject();
  const routes = Object.keys(ROUTES) as Route[];
  const say = (answer: boolean | null, yes: string, no: string, maybe: string): string =>
    answer === null ? maybe : answer ? yes : no;
</script>

<fieldset aria-label={t`Upgrade route`}>
  {#each routes as route}
    {const { verdict, starts, keepsAllState, ifAssumptionsHold } = $derived(check.routes[route])}
    <button type="button" aria-pressed={route === check.route} onclick={() => upgrade.decide({ route })}>
      <span class="row">
        <strong class="grow">{ROUTES[route]}</strong>
        <span class="tag {VERDICTS[verdict].tone}">{VERDICTS[verdict].text}</span>
      </span>
      <span class="muted">
        {say(starts, t`Starts`, t`Does not start`, t`May not start`)}
        ·
        {say(keepsAllState, t`keeps all state`, t`loses state`, t`may lose state`)}
      </span>
      {#if ifAssumptionsHold !== verdict}
        <span class="muted">{t`${VERDICTS[ifAssumptionsHold].text}, if the assumptions hold`}</span>
      {/if}
    </button>
  {/each}
</fieldset>

<style>
  fieldset {
    display: grid;
    gap: 2px;
  }

  button {
    display: grid;
    gap: 0;
    padding: 5px 10px;
    font-size: 12px;
  }

  button:hover {
    background: var(--sunken);
  }

  button[aria-pressed="true"] {
    box-shadow: inset 0 0 0 1.5px var(--accent);
  }
</style>
