<script lang="ts">
  import type { ProjectFile } from "flink-opid/assemble";
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import { notices } from "../state/notices.svelte.ts";
  import { download, slugOf } from "../state/outgoing.ts";
  import CopyButton from "../ui/CopyButton.svelte";
  import { Download } from "../ui/icons.ts";
  import { count } from "../words.ts";

  const { files }: { files: ProjectFile[] } = $props();

  const editor = useEditor();
  let path = $state<string>();
  const shown = $derived(
    files.find((file) => file.path === path) ?? files.find(({ text }) => text.includes("void main(")),
  );

  async function save(): Promise<void> {
    const { zipped } = await import("./zip.ts");
    const folder = slugOf(editor.job);
    download(`${folder}.zip`, "application/zip", zipped(folder, files));
  }
</script>

<div class="files">
  <div class="bar">
    <select aria-label={t`File`} bind:value={() => shown?.path, (chosen) => (path = chosen)}>
      {#each files as file (file.path)}
        <option value={file.path}>{file.path.split("/").at(-1)}</option>
      {/each}
    </select>
    <CopyButton text={shown?.text ?? ""} label={t`Copy this file`} />
    <span class="grow muted"
      >{t`A Maven project of ${count(files.length, "file")}, with the IDs on the canvas.`}</span
    >
    <button type="button" class="button primary" onclick={() => notices.guard(save)}>
      <Download size={15} /> {t`Download the project`}
    </button>
  </div>
  <textarea
    class="code-pane"
    aria-label={t`The file’s text`}
    readonly
    wrap="off"
    value={shown?.text}
  ></textarea>
</div>

<style>
  .files {
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    height: 100%;
  }

  select {
    width: 240px;
  }
</style>
