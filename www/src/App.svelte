<!-- What concerns the whole page: the theme, autosave, and whatever is pasted, dropped or linked. -->
<script lang="ts">
  import Screen from "./shell/Screen.svelte";
  import { isTyping, runShortcut } from "./shell/shortcuts.ts";
  import { screen } from "./state/screen.svelte.ts";
  import { openLink, receiveFiles, receiveText } from "./state/transfer.ts";
  import { workspace } from "./state/workspace.svelte.ts";

  const SAVE_DELAY_MS = 300;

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

  function onpaste(event: ClipboardEvent): void {
    const files = [...(event.clipboardData?.files ?? [])];
    const text = event.clipboardData?.getData("text/plain");
    if (isTyping(event)) return;
    event.preventDefault();
    if (files.length > 0) receiveFiles(files);
    else if (text?.trim()) receiveText(text);
  }

  function ondragover(event: DragEvent): void {
    isFileOver = event.dataTransfer?.types.includes("Files") ?? false;
    if (isFileOver) event.preventDefault();
  }

  function ondrop(event: DragEvent): void {
    isFileOver = false;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    receiveFiles([...event.dataTransfer.files]);
  }
</script>

<svelte:head><title>{workspace.project.editor.title} · flink-opid</title></svelte:head>
<svelte:document onvisibilitychange={() => workspace.save()} />
<svelte:window
  {onbeforeunload}
  {onpaste}
  {ondragover}
  {ondrop}
  ondragleave={(event) => (isFileOver &&= event.relatedTarget !== null)}
  onhashchange={openLink}
  onkeydown={(event) => runShortcut(event, workspace.project.editor)}
/>

{#key workspace.project}
  <Screen project={workspace.project} />
{/key}
{#if isFileOver}
  <div class="drop">Drop a plan, a job document or a savepoint’s _metadata</div>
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
