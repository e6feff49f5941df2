<!-- What concerns the whole page: the theme, autosave, and whatever is pasted, dropped or linked. -->
<script lang="ts">
  import { t } from "./language/index.ts";
  import { copyOrCut, paste } from "./shell/clipboard.ts";
  import Screen from "./shell/Screen.svelte";
  import { runShortcut } from "./shell/shortcuts.ts";
  import { receiveDrop } from "./state/files.ts";
  import { openLink } from "./state/incoming.ts";
  import { screen } from "./state/screen.svelte.ts";
  import { workspace } from "./state/workspace.svelte.ts";

  const SAVE_DELAY_MS = 300;

  const { editor } = $derived(workspace.project);
  let isFileOver = $state(false);

  $effect.pre(() => {
    document.documentElement.dataset.theme = screen.theme;
  });

  $effect(() => {
    void workspace.project.contents;
    const timer = setTimeout(() => workspace.save(), SAVE_DELAY_MS);
    return () => clearTimeout(timer);
  });

  function onbeforeunload(event: BeforeUnloadEvent): void {
    workspace.save();
    if (workspace.saveFailure) event.preventDefault();
  }

  function ondragover(event: DragEvent): void {
    isFileOver = event.dataTransfer?.types.includes("Files") ?? false;
    if (isFileOver) event.preventDefault();
  }

  function ondrop(event: DragEvent): void {
    isFileOver = false;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    receiveDrop(event.dataTransfer);
  }
</script>

<svelte:head><title>{editor.title} · flink-opid</title></svelte:head>
<svelte:document onvisibilitychange={() => workspace.save()} />
<svelte:window
  {onbeforeunload}
  oncopy={(event) => copyOrCut(event, editor)}
  oncut={(event) => copyOrCut(event, editor)}
  onpaste={(event) => paste(event, editor)}
  {ondragover}
  {ondrop}
  ondragleave={(event) => (isFileOver &&= event.relatedTarget !== null)}
  onhashchange={openLink}
  onkeydown={(event) => runShortcut(event, editor)}
/>

{#key workspace.project}
  <Screen project={workspace.project} />
{/key}
{#if isFileOver}
  <div class="drop">{t`Drop a plan, a job document, a log, or a savepoint’s folder or _metadata`}</div>
{/if}

<style>
  .drop {
    position: fixed;
    inset: 12px;
    z-index: 10;
    display: grid;
    place-items: center;
    border: 2px dashed var(--accent);
    border-radius: 14px;
    background: color-mix(in srgb, var(--accent-soft) 88%, transparent);
    color: var(--accent);
    font-size: 18px;
    font-weight: 600;
    pointer-events: none;
  }
</style>
