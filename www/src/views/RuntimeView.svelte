<!-- The three views that follow from the StreamGraph, under the figures that size a cluster. -->
<script lang="ts">
  import { execution, type View } from "flink-opid";
  import { t } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { useEditor } from "../state/context.ts";
  import { attempt } from "../state/notices.svelte.ts";
  import { screen } from "../state/screen.svelte.ts";
  import Prose from "../ui/Prose.svelte";
  import { count, sentence } from "../words.ts";
  import { VIEWS } from "./names.ts";
  import SlotView from "./SlotView.svelte";
  import VertexView from "./VertexView.svelte";
  import { VERTEX } from "./vertices.ts";

  const { view }: { view: Exclude<View, "stream"> } = $props();

  const LISTED = { job: 0, execution: VERTEX.mostRows, physical: 64 };

  const editor = useEditor();
  const { value: run, error } = $derived(
    attempt(() =>
      execution(editor.report.job, { listed: LISTED[view], slotsPerTaskManager: screen.slotsPerTaskManager }),
    ),
  );

  function setSlots(slots: number | null): void {
    if (slots && Number.isInteger(slots) && slots > 0 && slots < 1e6) screen.slotsPerTaskManager = slots;
  }
</script>

<section class="view" aria-label={VIEWS[view].hint}>
  {#if run}
    <div class="figures">
      <div class="row wrap" data-testid="figures">
        <span>{count(run.vertices.length, "vertex", "vertices")}</span>
        <span>{count(run.subtaskCount, "subtask")}</span>
        <span>{count(run.channelCount, "channel")}</span>
        <span>{count(run.regionCount, "failover region")}</span>
        <span>{count(run.slotCount, "slot")}</span>
        {#if view === "physical"}
          <strong>{count(run.taskManagerCount, "TaskManager")}</strong>
          <label class="row">
            {t`Slots in each`}
            <input type="number" min="1" bind:value={() => screen.slotsPerTaskManager, setSlots}>
          </label>
        {/if}
      </div>
      {#if run.diagnostics.length > 0}
        <p class="callout bad">
          {t`Flink would refuse this job, so this is only a draft. See its problems.`}
        </p>
      {/if}
      {#each run.caveats as caveat}
        <p class="muted">{fromLibrary(caveat)}</p>
      {/each}
    </div>
    <div class="picture">
      {#if view === "physical"}
        <SlotView execution={run} />
      {:else}
        <VertexView execution={run} hasSubtasks={view === "execution"} />
      {/if}
    </div>
  {:else}
    <p class="empty" role="alert"><Prose text={sentence(error ?? "")} /></p>
  {/if}
</section>

<style>
  .view {
    position: absolute;
    inset: 0;
    display: grid;
    grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
  }

  .figures {
    padding: 4px 16px;
    border-bottom: 1px solid var(--line);
    background: var(--surface);
    font-size: 12px;
  }

  .figures > .row {
    column-gap: 20px;
    min-height: 30px;
    font-size: 13px;
  }

  .figures > p {
    margin-bottom: 4px;
  }

  label input[type="number"] {
    width: 64px;
  }

  .picture {
    position: relative;
  }
</style>
