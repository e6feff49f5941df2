<!-- A savepoint's entries, sortable, and tied to the canvas by their IDs. -->
<script lang="ts">
  import type { SavepointEntry } from "flink-opid";
  import { t, translate } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { useEditor } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import CertaintyTag from "../ui/CertaintyTag.svelte";
  import CopyButton from "../ui/CopyButton.svelte";
  import { ArrowDown, ArrowUp } from "../ui/icons.ts";
  import Paged from "../ui/Paged.svelte";
  import Prose from "../ui/Prose.svelte";
  import { size } from "../words.ts";

  const { entries }: { entries: SavepointEntry[] } = $props();

  const COLUMNS = {
    Operator: ({ name, uid, description }) => name ?? uid ?? description ?? "",
    ID: ({ id }) => id,
    Size: ({ stateBytes }) => stateBytes,
    Parallelism: ({ parallelism }) => parallelism,
    Max: ({ maxParallelism }) => maxParallelism,
    Holds: (entry) => contentsOf(entry).join(),
  } satisfies Record<string, (entry: SavepointEntry) => string | number>;
  type Column = keyof typeof COLUMNS;

  const editor = useEditor();
  let order = $state.raw<{ column: Column; isDescending: boolean }>({ column: "Size", isDescending: true });

  const nodeById = $derived(new Map(editor.report.analysis.operators.map(({ id, node }) => [id, node])));
  const sorted = $derived.by(() => {
    const key: (entry: SavepointEntry) => string | number = COLUMNS[order.column];
    const sign = order.isDescending ? -1 : 1;
    return entries.toSorted((a, b) => (key(a) < key(b) ? -sign : key(a) > key(b) ? sign : 0));
  });

  function sortBy(column: Column): void {
    order = { column, isDescending: column === order.column ? !order.isDescending : column === "Size" };
  }

  function contentsOf(entry: SavepointEntry): string[] {
    const { keyed, keyedStateNames, coordinatorStateBytes, inFlightBytes, finishedSubtasks } = entry;
    return [
      keyed && (keyedStateNames?.length ? t`keyed state: ${keyedStateNames.join(", ")}` : t`keyed state`),
      ...entry.operatorStateNames,
      coordinatorStateBytes !== null && t`coordinator state, ${size(coordinatorStateBytes)}`,
      inFlightBytes > 0 && t`records in flight, ${size(inFlightBytes)}`,
      entry.fullyFinished ? t`finished` : finishedSubtasks > 0 && t`${finishedSubtasks} finished`,
    ].filter((part) => part !== false);
  }
</script>

<Paged items={sorted}>
  {#snippet children(shown)}
    <table>
      <thead>
        <tr>
          {#each Object.keys(COLUMNS) as column}
            {const isSorted = $derived(order.column === column)}
            <th aria-sort={isSorted ? (order.isDescending ? "descending" : "ascending") : undefined}>
              <button type="button" onclick={() => sortBy(column as Column)}>
                {translate(column)}
                {#if isSorted}
                  {const Arrow = $derived(order.isDescending ? ArrowDown : ArrowUp)}
                  <Arrow size={12} />
                {/if}
              </button>
            </th>
          {/each}
        </tr>
      </thead>
      <tbody>
        {#each shown as entry}
          {const node = $derived(nodeById.get(entry.id))}
          {const name = $derived(entry.name ?? entry.uid)}
          <tr class={{ selected: node !== undefined && editor.selection.nodes.has(node) }}>
            <td class="name">
              {#if node !== undefined}
                <button type="button" class="link" onclick={() => screen.reveal(editor, [node])}>
                  {name ?? editor.report.label(node)}
                </button>
              {:else}
                <Prose text={name ?? (entry.description ? fromLibrary(entry.description) : t`Not known`)} />
                <span class="tag">{t`not on the canvas`}</span>
              {/if}
              <CertaintyTag certainty={entry.nameIsAssumed ? "assumed" : undefined} />
              {#if entry.uid !== null}
                <div class="muted">uid <code>{entry.uid}</code></div>
              {:else if node !== undefined && entry.description !== null}
                <div class="muted"><Prose text={fromLibrary(entry.description)} /></div>
              {/if}
            </td>
            <td>
              <div class="row">
                <code class="whole">{entry.id}</code>
                <CopyButton text={entry.id} label={t`Copy ${entry.id}`} />
              </div>
            </td>
            <td class="whole" title={t`${entry.stateBytes} bytes`} data-testid="size">
              {size(entry.stateBytes)}
            </td>
            <td class="whole">{entry.parallelism}</td>
            <td class="whole">{entry.maxParallelism}</td>
            <td class="name muted">{contentsOf(entry).join(" · ")}</td>
          </tr>
        {/each}
      </tbody>
    </table>
  {/snippet}
</Paged>

<style>
  .name {
    min-width: 220px;
  }
</style>
