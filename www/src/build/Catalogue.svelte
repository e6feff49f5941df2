<!-- The palette of operators that can be assembled into a program, and of those that the user has saved. -->
<script lang="ts">
  import type { CatalogueGroup, CatalogueOperator } from "flink-opid/assemble";
  import PaletteButton from "../canvas/PaletteButton.svelte";
  import { labelOf, type Template, template } from "../job/kinds.ts";
  import { t, translate } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { useProject } from "../state/context.ts";
  import { isEmbedded } from "../state/workspace.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { Download, Trash2, X } from "../ui/icons.ts";
  import { assembler } from "./assembler.svelte.ts";
  import { savedOperators } from "./saved.svelte.ts";

  const { onchoose }: { onchoose: (template: Template) => void } = $props();

  const GROUPS: Record<CatalogueGroup, string> = {
    source: t`Sources`,
    step: t`Steps`,
    function: t`Your code`,
    sink: t`Sinks`,
  };

  const project = useProject();
  const saved = $derived(isEmbedded ? [] : savedOperators.all);

  /** Java's names are made from the node's id. */
  function templateOf({ kind, title, summary, initial }: CatalogueOperator): Template {
    const id = title.toLowerCase().replaceAll(" ", "-");
    return template(
      { id, kind, settings: initial },
      { label: translate(title), call: fromLibrary(summary).replaceAll("`", "") },
    );
  }
</script>

<nav aria-label={t`Catalogue`}>
  <div class="row top">
    <strong class="grow">{t`Catalogue`}</strong>
    <IconButton
      small
      icon={X}
      label={t`Back to the shapes`}
      onclick={() => (project.showsCatalogue = false)}
    />
  </div>
  {#if saved.length > 0}
    <h2>{t`Saved`}</h2>
    {#each saved as { key, node } (key)}
      {const label = $derived(labelOf(node))}
      <div class="saved">
        <PaletteButton class="operator" entry={template(node, { label, call: label })} {onchoose} />
        <IconButton
          small
          icon={Download}
          label={t`Save ${label} as a file`}
          onclick={() => savedOperators.download(node)}
        />
        <IconButton
          small
          icon={Trash2}
          label={t`Remove ${label}`}
          onclick={() => savedOperators.remove(key, node)}
        />
      </div>
    {/each}
  {/if}
  {#each Map.groupBy(assembler.operators, ({ group }) => group) as [group, operators] (group)}
    <h2>{GROUPS[group]}</h2>
    {#each operators as operator (operator.kind)}
      <PaletteButton class="operator" entry={templateOf(operator)} {onchoose} />
    {/each}
  {/each}
</nav>

<style>
  nav {
    flex: none;
    width: min(184px, 40%);
    padding: 0 6px 10px;
    overflow-y: auto;
    border-right: 1px solid var(--line);
    background: var(--surface);
  }

  .top {
    height: 40px;
    margin-bottom: -10px;
    padding-left: 8px;
  }

  h2 {
    padding: 10px 8px 2px;
    color: var(--muted);
    font-size: 11px;
    font-weight: 500;
  }

  .saved {
    display: flex;
  }

  nav :global(.operator) {
    display: flex;
    flex: 1;
    gap: 8px;
    width: 100%;
    min-width: 0;
    padding: 4px 8px;
  }

  nav :global(.operator:hover) {
    background: var(--sunken);
  }
</style>
