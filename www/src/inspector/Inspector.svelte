<!-- The settings of whatever is selected, or of the job. -->
<script lang="ts">
  import { assembler } from "../build/assembler.svelte.ts";
  import OperatorForm from "../build/OperatorForm.svelte";
  import { savedOperators } from "../build/saved.svelte.ts";
  import { labelOf } from "../job/kinds.ts";
  import { t } from "../language/index.ts";
  import { deleteSelection, duplicateSelection } from "../state/commands.ts";
  import { useEditor } from "../state/context.ts";
  import { notices } from "../state/notices.svelte.ts";
  import { screen } from "../state/screen.svelte.ts";
  import { isEmbedded } from "../state/workspace.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { BookmarkPlus, CopyPlus, Trash2, X } from "../ui/icons.ts";
  import Segments from "../ui/Segments.svelte";
  import { count, spaced } from "../words.ts";
  import EdgeSettings from "./EdgeSettings.svelte";
  import JobSettings from "./JobSettings.svelte";
  import NodeAdvice from "./NodeAdvice.svelte";
  import NodeIds from "./NodeIds.svelte";
  import NodeOrder from "./NodeOrder.svelte";
  import NodeSettings from "./NodeSettings.svelte";
  import Tasks from "./Tasks.svelte";
  import WhatIf from "./WhatIf.svelte";
  import WhyId from "./WhyId.svelte";

  const PAGES = { settings: { label: t`Settings` }, why: { label: t`Why this ID?` } };

  const editor = useEditor();
  const nodes = $derived([...editor.selection.nodes]);
  const edges = $derived([...editor.selection.edges]);
  const size = $derived(nodes.length + edges.length);
  const node = $derived(size === 1 ? editor.report.node(nodes[0] ?? "") : undefined);
  const operator = $derived(node && assembler.operatorOf(node.kind));
  const edgeIndex = $derived(size === 1 ? (edges[0] ?? -1) : -1);
  const edge = $derived(editor.job.edges[edgeIndex]);

  const title = $derived.by(() => {
    if (node) return labelOf(node);
    if (edge) return `${editor.report.label(edge.from)} → ${editor.report.label(edge.to)}`;
    return size > 0 ? `${count(nodes.length, "node")}, ${count(edges.length, "edge")}` : t`Job`;
  });
</script>

<aside aria-label={t`Inspector`}>
  <header>
    <h2 class="clip grow" {title}>{title}</h2>
    {#if node && operator && !isEmbedded}
      <IconButton
        icon={BookmarkPlus}
        label={t`Save to the catalogue`}
        onclick={() => notices.guard(() => savedOperators.add(node))}
      />
    {/if}
    {#if nodes.length > 0}
      <IconButton icon={CopyPlus} label={t`Duplicate`} onclick={() => duplicateSelection(editor)} />
    {/if}
    {#if size > 0}
      <IconButton icon={Trash2} label={t`Delete`} onclick={() => deleteSelection(editor)} />
      <IconButton icon={X} label={t`Back to the job’s settings`} onclick={() => editor.select([])} />
    {/if}
  </header>
  {#if node}
    {#key node.id}
      <NodeIds id={node.id} />
      <div class="pages"><Segments label={t`Page`} options={PAGES} bind:value={screen.nodePage} /></div>
      {#if screen.nodePage === "settings"}
        {#if operator}
          <OperatorForm {node} {operator} />
        {/if}
        <NodeSettings {node} />
        <NodeOrder {node} />
        <NodeAdvice id={node.id} />
      {:else}
        {#if editor.report.operatorsOf(node.id)[0]?.certainty === "assumed"}
          <p class="caveat callout warn">{t`All of this holds only if the job’s assumptions do.`}</p>
        {/if}
        {#each editor.report.explanation.operators.filter(
          (reason) => reason.node === node.id,
        ) as reason, index}
          <WhyId {reason} title={index === 0 ? t`How it is made` : t`The ID of its ${spaced(reason.role)}`} />
        {/each}
        <WhatIf id={node.id} />
      {/if}
    {/key}
  {:else if edge}
    {#key edgeIndex}
      <EdgeSettings {edge} index={edgeIndex} />
    {/key}
  {:else if size === 0}
    <JobSettings />
    <Tasks />
  {/if}
</aside>

<style>
  aside {
    grid-area: inspector;
    overflow-y: auto;
    border-left: 1px solid var(--line);
    contain: strict;
  }

  header {
    position: sticky;
    top: 0;
    z-index: 1;
    display: flex;
    align-items: center;
    height: 44px;
    padding: 0 8px 0 16px;
    background: var(--surface);
  }

  .caveat {
    margin: 0 16px 12px;
  }

  .pages {
    padding: 0 16px 12px;
  }

  h2 {
    font-size: 14px;
  }

  @media (max-width: 760px) {
    aside {
      border-top: 1px solid var(--line);
      border-left: 0;
    }
  }
</style>
