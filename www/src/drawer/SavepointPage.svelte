<script lang="ts">
  import { fitToSavepoint, type Savepoint } from "flink-opid";
  import { t } from "../language/index.ts";
  import { latest } from "../state/background.svelte.ts";
  import { prove } from "../state/commands.ts";
  import { useProject } from "../state/context.ts";
  import { chooseFiles } from "../state/files.ts";
  import { openRedrawn } from "../state/incoming.ts";
  import { notices } from "../state/notices.svelte.ts";
  import { screen } from "../state/screen.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { FolderOpen, Trash2 } from "../ui/icons.ts";
  import Prose from "../ui/Prose.svelte";
  import { count, sentence, size } from "../words.ts";
  import SavepointEntries from "./SavepointEntries.svelte";
  import UidsField from "./UidsField.svelte";

  const project = useProject();
  const { editor } = project;
  const { savepoint, isRedrawn } = $derived(project);

  const named = latest(async (calls) => {
    // A redrawn job's names are made from the savepoint, and add nothing to it.
    const job = isRedrawn ? undefined : (project.upgrade.deployment?.job ?? editor.report.job);
    return savepoint && calls.nameSavepoint(savepoint, { job, uids: project.uidList });
  });

  function summaryOf({ snapshotType, formatType, checkpointId, operators, masterStates }: Savepoint): string {
    return [
      `${snapshotType ?? "Snapshot"} ${checkpointId}${formatType ? `, ${formatType.toLowerCase()}` : ""}`,
      count(operators.length, "entry", "entries"),
      size(operators.reduce((sum, { stateBytes }) => sum + stateBytes, 0)),
      ...masterStates.map((name) => t`master state ${name}`),
    ].join(" · ");
  }

  function deploy(): void {
    project.upgrade.deploy();
    screen.tab = "upgrade";
  }
</script>

{#if savepoint}
  <div class="bar">
    <strong class="grow summary">{summaryOf(savepoint)}</strong>
    <UidsField />
    {#if !isRedrawn}
      <button
        type="button"
        class="button"
        title={t`If this job took the savepoint, that proves its IDs and settles its assumptions`}
        onclick={() =>
          notices.guard(() => prove(editor, fitToSavepoint(editor.job, savepoint), t`savepoint`))}
      >
        {t`Prove the IDs`}
      </button>
    {/if}
    <button
      type="button"
      class="button"
      title={t`Draws the job that took the savepoint, from its IDs alone`}
      onclick={() => notices.guard(() => openRedrawn(savepoint))}
    >
      {t`Redraw its job`}
    </button>
    {#if !project.upgrade.result}
      <button
        type="button"
        class="button"
        title={t`Checks whether the open job starts from it`}
        onclick={deploy}
      >
        {t`Check against it`}
      </button>
    {/if}
    <IconButton
      icon={Trash2}
      label={t`Remove the savepoint`}
      onclick={() => project.setSavepoint(undefined)}
    />
  </div>
  {#if named.error}
    <p class="entry bad" role="alert"><Prose text={sentence(named.error)} /></p>
  {/if}
  <SavepointEntries entries={(named.value ?? savepoint).operators} />
{:else}
  <div class="empty stack">
    <p>
      <Prose
        text={t`Drop the folder or the \`_metadata\` file of a savepoint or a checkpoint anywhere on the page, to see whose state it holds. It is read in this browser.`}
      />
    </p>
    <p>
      <button type="button" class="button" onclick={chooseFiles}>
        <FolderOpen size={15} /> {t`Choose a file…`}
      </button>
    </p>
  </div>
{/if}

<style>
  .summary {
    min-width: 200px;
  }
</style>
