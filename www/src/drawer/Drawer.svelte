<script lang="ts">
  import type { Component } from "svelte";
  import BuildPage from "../build/BuildPage.svelte";
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import { screen, type Tab } from "../state/screen.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { ChevronDown, ChevronsDownUp, ChevronsUpDown } from "../ui/icons.ts";
  import UpgradePage from "../upgrade/UpgradePage.svelte";
  import { VERDICTS } from "../upgrade/words.ts";
  import Assumptions from "./Assumptions.svelte";
  import JsonPane from "./JsonPane.svelte";
  import Lookup from "./Lookup.svelte";
  import Operators from "./Operators.svelte";
  import Problems from "./Problems.svelte";
  import SavepointPage from "./SavepointPage.svelte";
  import Stepper from "./Stepper.svelte";

  interface Page {
    label: string;
    content: Component;
    badge?: string | number;
    tone?: string;
    isShort?: boolean;
  }

  const project = useProject();
  let isTall = $state(false);

  const pages: Record<Tab, Page> = $derived.by(() => {
    const { diagnostics } = project;
    const { assumptions, operators } = project.editor.report.analysis;
    const worst = diagnostics[0]?.severity;
    const check = project.upgrade.result?.value;
    const verdict = check && VERDICTS[check.verdict];
    return {
      problems: {
        label: t`Problems`,
        content: Problems,
        badge: diagnostics.length,
        tone: worst === "error" ? "bad" : worst === "warning" ? "warn" : undefined,
      },
      assumptions: { label: t`Assumptions`, content: Assumptions, badge: assumptions.length, tone: "warn" },
      operators: { label: t`Operators`, content: Operators, badge: operators.length },
      upgrade: {
        label: t`Upgrade`,
        content: UpgradePage,
        badge: verdict?.text.toLowerCase(),
        tone: verdict?.tone,
      },
      savepoint: { label: t`Savepoint`, content: SavepointPage, badge: project.savepoint?.operators.length },
      lookup: { label: t`Find an ID`, content: Lookup },
      build: { label: t`Build`, content: BuildPage },
      traversal: { label: t`Traversal`, content: Stepper, isShort: true },
      document: { label: "JSON", content: JsonPane },
    };
  });
  const tabs = $derived(Object.keys(pages) as Tab[]);
  const open = $derived(screen.tab && pages[screen.tab]);
</script>

<section class="drawer" aria-label={t`Details`}>
  <div class="top">
    <div class="tabs grow">
      {#each tabs as tab (tab)}
        {const { label, badge, tone } = $derived(pages[tab])}
        <button
          type="button"
          aria-expanded={screen.tab === tab}
          onclick={() => (screen.tab = screen.tab === tab ? null : tab)}
          {@attach (button) =>
            void (screen.tab === tab && button.parentElement?.scrollTo({ left: button.offsetLeft - 80 }))}
        >
          {label}
          {#if badge}
            <span class="tag {tone}">{badge}</span>
          {/if}
        </button>
      {/each}
    </div>
    {#if open}
      <IconButton
        icon={isTall ? ChevronsDownUp : ChevronsUpDown}
        label={isTall ? t`Make the drawer lower` : t`Make the drawer taller`}
        onclick={() => (isTall = !isTall)}
      />
      <IconButton icon={ChevronDown} label={t`Close the drawer`} onclick={() => (screen.tab = null)} />
    {/if}
  </div>
  {#if open}
    <section class={["page", { short: open.isShort, tall: isTall }]} aria-label={open.label}>
      <open.content />
    </section>
  {/if}
</section>

<style>
  .drawer {
    grid-area: drawer;
    border-top: 1px solid var(--line);
  }

  .top {
    display: flex;
    align-items: center;
    padding: 0 6px;
  }

  .tabs {
    display: flex;
    overflow-x: auto;
  }

  .tabs > button {
    height: 36px;
    padding: 0 9px;
    border-radius: 0;
    color: var(--muted);
    font-weight: 500;
  }

  .tabs > button:hover {
    color: var(--text);
  }

  .tabs > button[aria-expanded="true"] {
    box-shadow: inset 0 -2px var(--accent);
    color: var(--text);
  }

  .page {
    height: 34dvh;
    overflow: auto;
    border-top: 1px solid var(--line);
    contain: strict;
  }

  .short {
    height: 140px;
  }

  .tall {
    height: 62dvh;
  }

  @media (max-width: 760px) {
    .page:not(.short, .tall) {
      height: 44dvh;
    }
  }
</style>
