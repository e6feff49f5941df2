<!-- One box for whatever a user can copy out of a real job. -->
<script lang="ts">
  import { importJob } from "flink-opid";
  import { attempt } from "../state/notices.svelte.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { chooseFiles, openImported } from "../state/transfer.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { FolderOpen, X } from "../ui/icons.ts";
  import Prose from "../ui/Prose.svelte";
  import { count, sentence, spaced } from "../words.ts";

  const text = $derived(screen.importText ?? "");
  const { value: job, error } = $derived(
    text.trim() ? attempt(() => importJob(text)) : { value: undefined, error: undefined },
  );

  const close = (): null => (screen.importText = null);
</script>

<dialog class="floating" aria-label="Import" onclose={close} {@attach (dialog) => dialog.showModal()}>
  <div class="stack">
    <div class="row">
      <h2 class="grow">Import from a real job</h2>
      <IconButton icon={X} label="Close" onclick={close} />
    </div>
    <!-- svelte-ignore a11y_autofocus -->
    <textarea
      aria-label="Text to import"
      placeholder="Paste here, or drop a file"
      spellcheck="false"
      wrap="off"
      autofocus
      bind:value={screen.importText}
    ></textarea>
    {#if error}
      <p class="callout bad" role="alert"><Prose text={sentence(error)} /></p>
    {:else if job}
      <p class="callout good" role="status">
        Read a {spaced(job.origin?.input ?? "job document")} with {count(job.nodes.length, "node")}.
      </p>
    {:else}
      <dl>
        <dt>DataStream</dt>
        <dd><code>env.getExecutionPlan()</code> or <code>flink info job.jar</code></dd>
      </dl>
    {/if}
    <div class="row wrap">
      <button type="button" class="button" onclick={chooseFiles}>
        <FolderOpen size={15} /> Choose a file…
      </button>
      <span class="grow muted">Nothing is uploaded.</span>
      <button type="button" class="button primary" disabled={!job} onclick={() => job && openImported(job)}>
        Open as a new job
      </button>
    </div>
  </div>
</dialog>

<style>
  dialog {
    width: 720px;
    padding: 14px 18px 18px;
    color: inherit;
  }

  dialog::backdrop {
    background: #0b0b1466;
  }

  .stack {
    gap: 12px;
  }

  h2 {
    font-size: 15px;
  }

  textarea {
    height: 200px;
    font: 12px var(--mono);
    resize: vertical;
  }

  dl {
    display: grid;
    grid-template-columns: max-content 1fr;
    gap: 4px 16px;
  }

  dt {
    color: var(--muted);
  }
</style>
