<!-- The ways to say what is deployed. -->
<script lang="ts">
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import { notices } from "../state/notices.svelte.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { workspace } from "../state/workspace.svelte.ts";
  import { ClipboardPaste, Database, Rocket } from "../ui/icons.ts";

  const { onfreeze }: { onfreeze: () => Promise<void> } = $props();

  const project = useProject();
  const { upgrade } = project;
  const others = $derived(workspace.list().filter(({ isCurrent }) => !isCurrent));

  function compareWith(key: string): void {
    const other = workspace.contentsOf(key);
    if (!other) return;
    if (other.savepoint && !project.savepoint) project.setSavepoint(other.savepoint);
    upgrade.deploy(other.job);
  }
</script>

<div class="ways">
  {#if workspace.isUntouchedExample}
    <section class="stack">
      <h2>{t`Check your own job`}</h2>
      <p class="muted">
        {t`Begin with the plan of either version. The other one, or a savepoint, comes next.`}
      </p>
      <p>
        <button type="button" class="button primary" onclick={() => (screen.importText = "")}>
          <ClipboardPaste size={15} /> {t`Import a plan…`}
        </button>
      </p>
    </section>
    <section class="stack">
      <h2>{t`Or try it here`}</h2>
      <p class="muted">{t`Mark this job and edit it. Each node shows what becomes of its state.`}</p>
      <p>
        <button type="button" class="button" onclick={() => upgrade.deployOpenJob()}>
          <Rocket size={15} /> {t`Mark this job as deployed`}
        </button>
      </p>
    </section>
  {:else}
    <section class="stack">
      <h2>{t`This job is what runs now`}</h2>
      <p class="muted">
        {t`Mark it, then edit it or paste the new plan. Each node shows what becomes of its state.`}
      </p>
      <div class="row wrap">
        <button type="button" class="button primary" onclick={() => upgrade.deployOpenJob()}>
          <Rocket size={15} /> {t`Mark this job as deployed`}
        </button>
        <button
          type="button"
          class="button"
          title={t`Finds uids that keep the state that the job has now`}
          onclick={() => notices.guard(onfreeze)}
        >
          {t`Give every operator a uid`}
        </button>
      </div>
    </section>
    <section class="stack">
      <h2>{t`This job is the new version`}</h2>
      <p class="muted">{t`Compare it with the old job, a savepoint of it, or both.`}</p>
      <div class="row wrap">
        <button type="button" class="button" onclick={() => (screen.importText = "")}>
          <ClipboardPaste size={15} /> {t`Import the old version…`}
        </button>
        {#if project.savepoint}
          <button type="button" class="button" onclick={() => upgrade.deploy()}>
            <Database size={15} /> {t`Mark the savepoint as deployed`}
          </button>
        {/if}
        {#if others.length > 0}
          <select aria-label={t`Compare with another of your jobs`} bind:value={() => "", compareWith}>
            <option value="">{t`Another of your jobs…`}</option>
            {#each others as { key, title } (key)}
              <option value={key}>{title}</option>
            {/each}
          </select>
        {/if}
      </div>
    </section>
  {/if}
</div>

<style>
  .ways {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(300px, 1fr));
    gap: 24px 40px;
    padding: 20px 24px;
  }

  h2 {
    font-size: 14px;
  }

  .row {
    row-gap: 8px;
  }

  select {
    width: 190px;
  }
</style>
