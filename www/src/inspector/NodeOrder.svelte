<!-- The two orders that generated IDs depend on: of declarations, and of a node's inputs. -->
<script lang="ts">
  import type { JobNode } from "flink-opid";
  import { feed, swapped } from "../job/edits.ts";
  import { portsOf } from "../job/kinds.ts";
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { ArrowDown, ArrowUp } from "../ui/icons.ts";
  import NodeChoice from "../ui/NodeChoice.svelte";
  import Paged from "../ui/Paged.svelte";
  import Section from "./Section.svelte";

  const { node }: { node: JobNode } = $props();

  const editor = useEditor();
  const { id } = $derived(node);
  const job = $derived(editor.report.job);
  const place = $derived(job.nodes.findIndex((other) => other.id === id));
  const inputs = $derived([...job.edges.entries()].filter(([, { to }]) => to === id));

  function declareAt(other: number): void {
    editor.edit((job) => ({ ...job, nodes: swapped(job.nodes, place, other) }));
  }

  function swapEdges(a: number, b: number): void {
    editor.edit((job) => ({ ...job, edges: swapped(job.edges, a, b) }));
  }
</script>

<Section title={t`Order`}>
  <div class="row">
    <span class="grow">{t`Node ${place + 1} of ${job.nodes.length} in the program`}</span>
    <IconButton
      small
      icon={ArrowUp}
      label={t`Declare earlier`}
      disabled={place === 0}
      onclick={() => declareAt(place - 1)}
    />
    <IconButton
      small
      icon={ArrowDown}
      label={t`Declare later`}
      disabled={place === job.nodes.length - 1}
      onclick={() => declareAt(place + 1)}
    />
  </div>
  {#if inputs.length > 0}
    <Paged items={inputs} size={10}>
      {#snippet children(shown)}
        {#each shown as [index, edge], at}
          {const previous = $derived(
            shown.slice(0, at).findLast(([, { input = 1 }]) => input === (edge.input ?? 1)),
          )}
          <div class="row">
            <span class="muted">{t`Input ${edge.input ?? 1}`}</span>
            <button type="button" class="link clip grow" onclick={() => editor.select([], [index])}>
              {editor.report.label(edge.from)}
            </button>
            {#if previous}
              <IconButton
                small
                icon={ArrowUp}
                label={t`Earlier in the union`}
                onclick={() => swapEdges(index, previous[0])}
              />
            {/if}
          </div>
        {/each}
      {/snippet}
    </Paged>
  {/if}
  {#if portsOf(node.kind).inputs > 0}
    <div>
      <NodeChoice
        text={t`Add an input`}
        except={(other) => other === id || portsOf(editor.report.node(other)?.kind ?? "sink").outputs === 0}
        onchoose={(from) => from !== null && editor.edit((job) => feed(job, from, node))}
      />
    </div>
  {/if}
</Section>
