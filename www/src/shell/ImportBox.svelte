<!-- One box for whatever a user can copy out of a real job. -->
<script lang="ts">
  import { fitToRestPlan, importJob, type Job } from "flink-opid";
  import { onDestroy } from "svelte";
  import { assembler } from "../build/assembler.svelte.ts";
  import { t } from "../language/index.ts";
  import { prove } from "../state/commands.ts";
  import { useProject } from "../state/context.ts";
  import { chooseFiles } from "../state/files.ts";
  import {
    holdsIds,
    isLikeJson,
    lookUp,
    mayBeEvidence,
    openImported,
    openNextVersion,
  } from "../state/incoming.ts";
  import { attempt, notices } from "../state/notices.svelte.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { workspace } from "../state/workspace.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { FolderOpen, X } from "../ui/icons.ts";
  import Prose from "../ui/Prose.svelte";
  import { count, sentence } from "../words.ts";

  const INPUTS = {
    streamPlan: t`a stream plan`,
    restPlan: t`a REST plan`,
    compiledPlan: t`a compiled SQL plan`,
    savepoint: t`a job that was redrawn from a savepoint`,
    capture: t`a captured job`,
  };

  const SOURCES: [what: string, how: string][] = [
    ["DataStream", t`\`env.getExecutionPlan()\` or \`flink info job.jar\`, also inside a log`],
    ["SQL", t`\`EXPLAIN JSON_EXECUTION_PLAN …\` or the file from \`COMPILE PLAN\``],
    [t`A running job`, t`The REST answer of \`/jobs/ID/plan\`, which also proves the IDs of the open job`],
    [t`Exact`, t`The job document from \`opid capture job.jar\``],
    [t`A savepoint`, t`Its folder or its \`_metadata\` file, which is the same for a checkpoint`],
    [t`An error`, t`A stack trace, a log line or a metric’s name with an ID in it`],
    [t`A platform`, t`Rows of \`flink_node\` and \`flink_relation\`, as JSON, CSV or mysql’s output`],
  ];

  const { editor, upgrade } = useProject();
  const text = $derived(screen.importText ?? "");
  let jobId = $state("");

  const plain = $derived(text.trim() ? attempt(() => importJob(text)) : undefined);
  const tables = $derived(plain?.error && assembler.library?.isTables(text) ? assembler.library : undefined);
  const { value: job, error } = $derived(
    tables
      ? attempt(() => tables.importTables([...screen.otherTables, text], { job: jobId || undefined }))
      : (plain ?? { value: undefined, error: undefined }),
  );

  $effect(() => {
    if (plain?.error) notices.guard(() => assembler.load());
  });

  onDestroy(() => {
    screen.otherTables = [];
  });

  const fit = $derived(
    job && mayBeEvidence(job) ? attempt(() => fitToRestPlan(editor.job, text)) : undefined,
  );

  const hasIds = $derived(!job && !tables && holdsIds(text));

  const close = (): null => (screen.importText = null);

  function addTable(): void {
    [screen.importText, screen.otherTables] = ["", [...screen.otherTables, text]];
  }

  function useAsEvidence(fitted: Job): void {
    prove(editor, fitted, t`REST plan`);
    close();
  }

  function useAsDeployed(deployed: Job): void {
    upgrade.deploy({ ...deployed, name: deployed.name ?? t`Imported job` });
    screen.tab = "upgrade";
    close();
  }
</script>

<dialog class="floating" aria-label={t`Import`} onclose={close} {@attach (dialog) => dialog.showModal()}>
  <div class="stack">
    <div class="row">
      <h2 class="grow">{t`Import from a real job`}</h2>
      <IconButton icon={X} label={t`Close`} onclick={close} />
    </div>
    <!-- svelte-ignore a11y_autofocus -->
    <textarea
      aria-label={t`Text to import`}
      placeholder={t`Paste here, or drop a file`}
      spellcheck="false"
      wrap="off"
      autofocus
      bind:value={screen.importText}
    ></textarea>
    {#if tables || screen.otherTables.length > 0}
      <div class="row wrap">
        <span class="grow"
          >{t`Rows of the adjacency tables, in ${count(screen.otherTables.length + (tables ? 1 : 0), "part")}`}</span
        >
        <label class="row whole"
          >job_id <input bind:value={jobId} placeholder={t`If they hold several`}></label
        >
        {#if tables}
          <button type="button" class="button" onclick={addTable}>{t`Paste another part`}</button>
        {/if}
      </div>
    {/if}
    {#if hasIds && !isLikeJson(text)}
      <p class="callout good" role="status">{t`This is no job, but it holds IDs that can be looked up.`}</p>
    {:else if error}
      <p class="callout bad" role="alert"><Prose text={sentence(error)} /></p>
    {:else if job}
      <p class="callout good" role="status">
        {t`This is ${job.origin ? INPUTS[job.origin.input] : t`a job`}, with ${count(job.nodes.length, "node")}.`}
      </p>
      {#if !workspace.isUntouchedExample}
        <div class="row wrap">
          <span class="grow">{t`Check an upgrade of “${editor.title}”:`}</span>
          <button type="button" class="button" onclick={() => useAsDeployed(job)}>
            {t`This is the old version`}
          </button>
          <button type="button" class="button" onclick={() => openNextVersion(job)}>
            {t`This is the new version`}
          </button>
        </div>
      {/if}
      {#if fit?.error}
        <p class="muted">
          {t`It cannot prove IDs of “${editor.title}”.`} <Prose text={sentence(fit.error)} />
        </p>
      {/if}
    {:else}
      <dl>
        {#each SOURCES as [what, how]}
          <dt>{what}</dt>
          <dd><Prose text={how} /></dd>
        {/each}
      </dl>
    {/if}
    <div class="row wrap">
      <button type="button" class="button" onclick={chooseFiles}>
        <FolderOpen size={15} /> {t`Choose a file…`}
      </button>
      <span class="grow muted">{t`Nothing is uploaded.`}</span>
      <button
        type="button"
        class={["button", { primary: !fit?.value && !hasIds }]}
        disabled={!job}
        onclick={() => job && openImported({ job })}
      >
        {t`Open as a new job`}
      </button>
      {#if hasIds}
        <button type="button" class="button primary" onclick={() => lookUp(text)}>
          {t`Look up its IDs`}
        </button>
      {:else if fit?.value}
        <button type="button" class="button primary" onclick={() => fit.value && useAsEvidence(fit.value)}>
          {t`Prove the open job’s IDs`}
        </button>
      {/if}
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
