<!-- The physical graph: TaskManagers, their slots, and the subtasks in each. -->
<script lang="ts">
  import type { Execution, ExecutionVertex } from "flink-opid";
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import Paged from "../ui/Paged.svelte";
  import { count } from "../words.ts";

  const { execution }: { execution: Execution } = $props();

  const editor = useEditor();
  const { possiblePlacement, slotCount, slotSharingGroups, slotsPerTaskManager } = $derived(execution);
  const taskManagers = $derived([...Map.groupBy(possiblePlacement, ({ taskManager }) => taskManager)]);
  const spare = $derived(execution.taskManagerCount * slotsPerTaskManager - slotCount);
</script>

<div class="slots stack">
  <p class="muted">
    {t`One possible placement: which subtask lands in which slot is the scheduler’s choice.`}
    {#if spare > 0}
      {t`${count(spare, "slot stays", "slots stay")} free.`}
    {/if}
  </p>
  <div class="row wrap">
    {#each slotSharingGroups as { name, slotCount }}
      <span class="tag">{t`group ${name}: ${count(slotCount, "slot")}`}</span>
    {/each}
  </div>
  <div class="managers">
    <Paged items={taskManagers} size={24}>
      {#snippet children(shown)}
        {#each shown as [number, slots] (number)}
          <section class="manager" aria-label={t`TaskManager ${number}`}>
            <h2>{t`TaskManager ${number}`}</h2>
            <div class="members">
              {#each slots as { index, group, subtask, vertices } (index)}
                <div class="slot stack" data-testid="slot">
                  <span class="clip muted">{t`Slot ${index} · ${slotSharingGroups[group]?.name}`}</span>
                  <Paged items={vertices} size={8}>
                    {#snippet children(indexes)}
                      {#each indexes as vertex}
                        {const { name, nodes } = $derived(execution.vertices[vertex] as ExecutionVertex)}
                        <button
                          type="button"
                          title={name}
                          aria-pressed={nodes.some((node) => editor.selection.nodes.has(node))}
                          onclick={() => editor.select(nodes.slice(0, 1))}
                        >
                          <span class="clip grow">{name}</span>
                          <span class="number">#{subtask}</span>
                        </button>
                      {/each}
                    {/snippet}
                  </Paged>
                </div>
              {/each}
            </div>
          </section>
        {/each}
      {/snippet}
    </Paged>
  </div>
  {#if slotCount > possiblePlacement.length}
    <p class="muted">
      {t`${count(slotCount - possiblePlacement.length, "more slot is", "more slots are")} not listed.`}
    </p>
  {/if}
</div>

<style>
  .slots {
    height: 100%;
    padding: 16px;
    overflow: auto;
  }

  .managers,
  .members {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
    align-items: start;
  }

  .managers {
    gap: 12px;
    margin-top: 4px;
  }

  .manager {
    padding: 6px 10px 10px;
    border: 1px solid var(--chain-line);
    border-radius: 12px;
    background: var(--chain);
  }

  h2 {
    margin-bottom: 6px;
    font-size: 12px;
  }

  .slot {
    gap: 4px;
    width: 224px;
    padding: 6px 8px 8px;
    border: 1px solid var(--line-strong);
    border-radius: 8px;
    background: var(--surface);
    font-size: 12px;
  }

  button {
    padding: 3px 7px;
    background: var(--sunken);
  }

  button[aria-pressed="true"] {
    background: var(--accent-soft);
    box-shadow: inset 0 0 0 1.5px var(--accent);
    color: var(--accent);
  }

  .number {
    white-space: nowrap;
  }
</style>
