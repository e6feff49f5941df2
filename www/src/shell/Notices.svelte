<script lang="ts">
  import { t } from "../language/index.ts";
  import { type Notice, notices } from "../state/notices.svelte.ts";
  import { saveAsFile } from "../state/outgoing.ts";
  import { workspace } from "../state/workspace.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { X } from "../ui/icons.ts";
  import Prose from "../ui/Prose.svelte";

  const SAVE_FAILURES = {
    full: t`The browser’s store is full, so changes are not being saved. Delete a job, or keep this one as a file.`,
    blocked: t`The browser’s store is blocked, so changes are not being saved. Keep the job as a file.`,
  };

  function act(notice: Notice): void {
    notices.dismiss(notice);
    notice.action?.run();
  }
</script>

<div class="notices" aria-live="polite">
  {#each notices.shown as notice (notice)}
    <div class={["floating row", { bad: notice.isError }]} role={notice.isError ? "alert" : "status"}>
      <p class="grow"><Prose text={notice.text} /></p>
      {#if notice.action}
        <button type="button" class="button small" onclick={() => act(notice)}>{notice.action.label}</button>
      {/if}
      <IconButton
        small
        icon={X}
        label={t`Dismiss`}
        style="background: none"
        onclick={() => notices.dismiss(notice)}
      />
    </div>
  {/each}
  {#if workspace.saveFailure}
    <div class="floating row bad" role="alert">
      <p class="grow">{SAVE_FAILURES[workspace.saveFailure]}</p>
      <button type="button" class="button small" onclick={() => saveAsFile(workspace.project.editor.job)}>
        {t`Save as a file`}
      </button>
    </div>
  {/if}
</div>

<style>
  .notices {
    position: absolute;
    right: 12px;
    bottom: 24px;
    z-index: 6;
    display: grid;
    gap: 8px;
    justify-items: end;
    max-width: min(560px, 100% - 24px);
  }

  .floating {
    padding: 6px 6px 6px 12px;
  }

  .bad {
    border-color: currentcolor;
  }

  p {
    max-height: 30dvh;
    overflow-y: auto;
  }
</style>
