<!-- The ways in, for someone who has only just arrived. -->
<script lang="ts">
  import { EXAMPLES, type Example } from "../job/examples.ts";
  import { t } from "../language/index.ts";
  import { beginProgram, openExample } from "../state/commands.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { Hammer, Lightbulb, Search, ShieldCheck } from "../ui/icons.ts";
  import Section from "./Section.svelte";

  const TASKS = [
    {
      icon: Search,
      title: t`Which operator is this ID?`,
      hint: t`Paste a stack trace or a log line`,
      run: () => (screen.tab = "lookup"),
    },
    {
      icon: ShieldCheck,
      title: t`Is my change safe?`,
      hint: t`Compare with the old plan or a savepoint`,
      run: () => (screen.tab = "upgrade"),
    },
    {
      icon: Lightbulb,
      title: t`Why do IDs change?`,
      hint: t`Edit a small example and watch`,
      run: () => openExample(EXAMPLES[1] as Example),
    },
    {
      icon: Hammer,
      title: t`Build a job`,
      hint: t`From an empty canvas to a Maven project`,
      run: beginProgram,
    },
  ];
</script>

<Section>
  <nav aria-label={t`Tasks`}>
    {#each TASKS as { icon: Icon, title, hint, run }}
      <button type="button" onclick={run}>
        <span class="icon info"><Icon size={16} /></span>
        <span><strong>{title}</strong> <small class="muted">{hint}</small></span>
      </button>
    {/each}
  </nav>
</Section>

<Section title={t`Reading the canvas`}>
  <p class="muted">
    {t`Each card shows the ID that Flink saves the operator’s state under. Cards on one tinted patch are chained, and run as one task. A dashed edge breaks the chain.`}
  </p>
  <p class="muted">
    {t`Select a card or an edge to edit it and to see why. Nothing that you load leaves this browser.`}
  </p>
  <p><a class="link" href="docs/how-ids-are-made.html">{t`How Flink makes an ID`}</a></p>
</Section>

<style>
  nav {
    display: grid;
    margin: -4px -8px -6px;
  }

  button {
    gap: 10px;
    padding: 6px 8px;
  }

  button:hover {
    background: var(--sunken);
  }

  .icon {
    display: grid;
    padding: 8px;
    border-radius: 8px;
  }

  small {
    display: block;
    font-size: 12px;
  }
</style>
