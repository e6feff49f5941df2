<!-- The page for one project. -->
<script lang="ts">
  import { SvelteFlowProvider } from "@xyflow/svelte";
  import { untrack } from "svelte";
  import { assembler } from "../build/assembler.svelte.ts";
  import StreamView from "../canvas/StreamView.svelte";
  import Drawer from "../drawer/Drawer.svelte";
  import Inspector from "../inspector/Inspector.svelte";
  import { usesCatalogue } from "../job/kinds.ts";
  import { provideProject } from "../state/context.ts";
  import { notices } from "../state/notices.svelte.ts";
  import type { Project } from "../state/project.svelte.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { isEmbedded } from "../state/workspace.svelte.ts";
  import RuntimeView from "../views/RuntimeView.svelte";
  import ImportBox from "./ImportBox.svelte";
  import Notices from "./Notices.svelte";
  import TopBar from "./TopBar.svelte";

  const { project }: { project: Project } = $props();

  const { editor } = provideProject(untrack(() => project));
  const hasInspector = $derived(!isEmbedded || editor.selection.nodes.size + editor.selection.edges.size > 0);

  $effect(() => {
    if (project.showsCatalogue || usesCatalogue(editor.report.job)) notices.guard(() => assembler.load());
  });
</script>

<div class={["screen", { inspecting: hasInspector, detailed: screen.tab !== null }]}>
  <TopBar />
  <main>
    {#key screen.view}
      <SvelteFlowProvider>
        {#if screen.view === "stream"}
          <StreamView />
        {:else}
          <RuntimeView view={screen.view} />
        {/if}
      </SvelteFlowProvider>
    {/key}
    <Notices />
  </main>
  {#if hasInspector}
    <Inspector />
  {/if}
  <Drawer />
</div>
{#if screen.importText !== null}
  <ImportBox />
{/if}

<style>
  .screen {
    display: grid;
    grid-template:
      "bar bar" auto
      "canvas inspector" minmax(0, 1fr)
      "drawer inspector" auto
      / minmax(0, 1fr) var(--inspector, 0);
    height: 100dvh;
  }

  .inspecting {
    --inspector: 332px;
  }

  main {
    position: relative;
    grid-area: canvas;
    background: var(--ground);
    contain: strict;
  }

  @media (max-width: 760px) {
    .screen {
      grid-template:
        "bar" auto
        "canvas" minmax(0, 1fr)
        "drawer" auto
        "inspector" var(--inspector, 0)
        / minmax(0, 1fr);
    }

    .inspecting {
      --inspector: 34dvh;
    }

    /* There is room for the drawer or the inspector, but not for both. */
    .detailed {
      --inspector: 0;
    }

    .detailed > :global(aside) {
      display: none;
    }
  }
</style>
