<!-- "Which operator is this hash?" -->
<script lang="ts">
  import { EXAMPLES } from "../job/examples.ts";
  import { t } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { latest } from "../state/background.svelte.ts";
  import { useProject } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import NodeLinks from "../ui/NodeLinks.svelte";
  import Paged from "../ui/Paged.svelte";
  import Prose from "../ui/Prose.svelte";
  import { sentence } from "../words.ts";
  import UidsField from "./UidsField.svelte";

  const project = useProject();
  const { editor } = project;
  // An example shares IDs with real jobs, and its names would mislead.
  let usesJob = $state(!EXAMPLES.some(({ job }) => job.name === editor.job.name));
  const deployed = $derived(project.upgrade.deployment?.job);

  const answer = latest(async (calls) => {
    const clues = {
      job: usesJob ? (deployed ?? editor.report.job) : undefined,
      savepoint: project.savepoint,
      uids: project.uidList,
    };
    return screen.lookupText.trim() ? calls.which(screen.lookupText, clues) : undefined;
  });
</script>

<div class="lookup">
  <div class="question">
    <textarea
      aria-label={t`Text with IDs`}
      placeholder={t`Paste a stack trace, a log line, a metric’s name or a bare ID`}
      spellcheck="false"
      bind:value={screen.lookupText}
      {@attach (field) => void (field.value || field.focus())}
    ></textarea>
    <div class="row wrap">
      <UidsField />
      <label class="row"
        ><input type="checkbox" bind:checked={usesJob}>
        {deployed ? t`It is about the deployed job` : t`It is about the open job`}</label
      >
    </div>
  </div>
  <div class="answers" aria-live="polite">
    {#if answer.error}
      <p class="empty"><Prose text={sentence(answer.error)} /></p>
    {:else if answer.value}
      {const { matches, unknown, advice } = $derived(answer.value)}
      <Paged items={[...matches, ...unknown.map((id) => ({ id, node: null, description: null }))]}>
        {#snippet children(shown)}
          <ul>
            {#each shown as { id, node, description } (id)}
              <li class="entry">
                <div class="grow">
                  <code class="muted">{id}</code>
                  <p class="description"><Prose text={sentence(description ?? t`not found`)} /></p>
                </div>
                {#if node !== null &&
                  editor.report.node(node) &&
                  (!deployed || project.upgrade.deployment?.decisions.pairByNodeId)}
                  <NodeLinks nodes={[node]} />
                {/if}
              </li>
            {/each}
          </ul>
        {/snippet}
      </Paged>
      {#if advice}
        <p class="entry muted">{fromLibrary(advice)}</p>
      {/if}
    {:else}
      <p class="empty">
        {t`Each ID in the text is explained here. A job, a savepoint or a list of uids gives them names.`}
      </p>
    {/if}
  </div>
</div>

<style>
  .lookup {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(320px, 1fr));
    min-height: 100%;
  }

  .question {
    display: grid;
    grid-template-rows: minmax(72px, 1fr) auto;
    gap: 8px;
    max-height: 33dvh;
    padding: 12px 14px;
  }

  .question > textarea {
    font: 12px / 1.5 var(--mono);
    resize: none;
  }

  .answers {
    border-left: 1px solid var(--line);
  }

  .description {
    font-size: 15px;
  }
</style>
