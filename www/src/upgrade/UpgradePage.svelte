<script lang="ts">
  import { t } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { useProject } from "../state/context.ts";
  import { titleOf } from "../state/editor.svelte.ts";
  import { notices } from "../state/notices.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { Rocket, Trash2, Wrench } from "../ui/icons.ts";
  import Prose from "../ui/Prose.svelte";
  import Segments from "../ui/Segments.svelte";
  import { sentence } from "../words.ts";
  import ChooseDeployed from "./ChooseDeployed.svelte";
  import CodeChanges from "./CodeChanges.svelte";
  import Findings from "./Findings.svelte";
  import Pairing from "./Pairing.svelte";
  import Routes from "./Routes.svelte";

  const PAGES = {
    findings: { label: t`Findings` },
    pairing: { label: t`Pairing` },
    code: { label: t`Code to add` },
  };

  const project = useProject();
  const { upgrade } = project;
  let page = $state<keyof typeof PAGES>("findings");

  const check = $derived(upgrade.result?.value);
  const { job, decisions } = $derived(upgrade.deployment ?? { job: undefined, decisions: undefined });
  const baseline = $derived(
    [job && `“${titleOf(job)}”`, project.savepoint && t`a savepoint`]
      .filter((part) => part !== undefined)
      .join(t` and `),
  );
  const route = $derived(check?.routes[check.route]);

  async function repair(how: "repair" | "freeze"): Promise<void> {
    await upgrade[how]();
    page = "code";
  }
</script>

{#if upgrade.result}
  <div class="frame">
    <div class="upgrade">
      <div class="stack side">
        {#if check}
          <Routes {check} />
          {#if decisions?.acceptAssumptions || route?.ifAssumptionsHold !== route?.verdict}
            <label class="row">
              <input
                type="checkbox"
                bind:checked={
                  () => decisions?.acceptAssumptions ?? false,
                  (acceptAssumptions) => upgrade.decide({ acceptAssumptions })
                }
              >
              {t`Accept the assumptions and guesses`}
            </label>
          {/if}
          <p class="muted">{fromLibrary(check.caveat)}</p>
        {/if}
      </div>
      <div class="main">
        <div class="bar">
          <Segments label={t`Upgrade`} options={PAGES} bind:value={page} />
          <span class="clip grow muted" title={baseline}
            ><span class="roomy">{t`Deployed: ${baseline}`}</span></span
          >
          {#if check && check.verdict !== "safe"}
            <button
              type="button"
              class="button primary"
              disabled={upgrade.isRepairing}
              onclick={() => notices.guard(() => repair("repair"))}
            >
              <Wrench size={15} /> {upgrade.isRepairing ? t`Repairing…` : t`Repair`}
            </button>
          {/if}
          <IconButton
            icon={Rocket}
            label={t`Mark this version as deployed`}
            onclick={() => upgrade.deployOpenJob()}
          />
          <IconButton icon={Trash2} label={t`Stop comparing`} onclick={() => upgrade.stop()} />
        </div>
        <div class="content">
          {#if !check}
            <p class="empty" role="alert"><Prose text={sentence(upgrade.result.error ?? "")} /></p>
          {:else if page === "findings"}
            <Findings {check} />
          {:else if page === "pairing"}
            <Pairing {check} />
          {:else}
            <CodeChanges />
          {/if}
        </div>
      </div>
    </div>
  </div>
{:else}
  <ChooseDeployed onfreeze={() => repair("freeze")} />
{/if}

<style>
  .frame {
    height: 100%;
    container-type: inline-size;
  }

  .bar {
    column-gap: 6px;
  }

  .side {
    padding: 8px;
    overflow-y: auto;
    font-size: 12px;
  }

  .side > :is(p, label) {
    padding: 0 10px;
  }

  @container (min-width: 720px) {
    .upgrade {
      display: grid;
      grid-template: minmax(0, 1fr) / 280px minmax(0, 1fr);
      height: 100%;
    }

    .main {
      display: grid;
      grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
      border-left: 1px solid var(--line);
    }

    .content {
      overflow: auto;
    }
  }
</style>
