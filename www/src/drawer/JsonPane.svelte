<!-- The job document as text. Whatever is typed is applied as soon as it can be read. -->
<script lang="ts">
  import { importJob, type Job } from "flink-opid";
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import { attempt } from "../state/notices.svelte.ts";
  import { textOf } from "../state/outgoing.ts";
  import Prose from "../ui/Prose.svelte";
  import { sentence } from "../words.ts";

  const editor = useEditor();
  /** It lapses when anything else changes the job. */
  let draft = $state.raw<{ text: string; job: Job; error?: string }>();
  const current = $derived(draft?.job === editor.job ? draft : undefined);

  function type(text: string): void {
    const { value: job, error } = attempt(() => {
      const job = importJob(text);
      // A plan's node ids have nothing to do with those of the job that it would replace.
      if (!text.includes('"format"')) throw new Error(t`this is a plan; bring it in with Import`);
      return job;
    });
    if (job) editor.edit(() => job, "document");
    draft = { text, job: editor.job, error };
  }
</script>

<div class="pane">
  <textarea
    class="code-pane"
    aria-label={t`Job document`}
    spellcheck="false"
    wrap="off"
    aria-invalid={current?.error !== undefined}
    bind:value={() => current?.text ?? textOf(editor.job), type}
    onblur={() => editor.endGesture()}
  ></textarea>
  {#if current?.error}
    <p class="bad" role="status">{t`Not applied.`} <Prose text={sentence(current.error)} /></p>
  {/if}
</div>

<style>
  .pane {
    display: grid;
    grid-template-rows: minmax(0, 1fr) auto;
    height: 100%;
  }

  p {
    padding: 6px 14px;
  }
</style>
