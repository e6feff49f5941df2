<script lang="ts">
  import { type NodeProps, useSvelteFlowStore } from "@xyflow/svelte";
  import { overlaps } from "../job/geometry.ts";
  import { infoOf, labelOf } from "../job/kinds.ts";
  import { t } from "../language/index.ts";
  import { useProject } from "../state/context.ts";
  import CertaintyTag from "../ui/CertaintyTag.svelte";
  import { count, size } from "../words.ts";
  import type { CardNode } from "./elements.ts";
  import { markOf } from "./marks.ts";
  import Ports from "./Ports.svelte";
  import { outlineOf, visibleRect } from "./scene.ts";

  const {
    id,
    data,
    positionAbsoluteX: x,
    positionAbsoluteY: y,
    width = 0,
    height = 0,
  }: NodeProps<CardNode> = $props();

  const project = useProject();
  const { editor } = project;
  const flow = useSvelteFlowStore();
  // Svelte Flow also renders each neighbour of a card in sight, of which a fan-out has thousands.
  const isInSight = $derived(
    overlaps(outlineOf({ x, y, width, height }), visibleRect(flow.viewport, flow.width, flow.height)),
  );
  const node = $derived(editor.report.node(id));
  const operators = $derived(editor.report.operatorsOf(id));
  const main = $derived(operators[0]);
  const committer = $derived(operators[1]);
  const chain = $derived(editor.report.chainOf(id));
  const mark = $derived(markOf(project, id));
  const stateBytes = $derived(project.stateBytesOf(id));
  const isChanged = $derived(main && project.formerId(main));
</script>

{#if isInSight && node}
  {const kind = $derived(infoOf(node.kind))}
  {#if chain && chain.operators[0] === main}
    <div class="chain muted" data-testid="chain">
      {t`Chain ${chain.number} · ${count(chain.operators.length, "operator")}`}
    </div>
  {/if}
  <div class={["card", { pending: mark?.isPending }]} data-tone={mark?.tone}>
    <div class="row">
      <kind.icon size={14} color="var(--{kind.family})" />
      <strong class="clip grow" title={labelOf(node)}>{labelOf(node)}</strong>
      {#if chain}
        <span class="muted" title={t`Parallelism`}>×{chain.parallelism}</span>
      {/if}
    </div>
    {#if mark?.isPending}
      <span class="withheld muted">{t`No ID yet`}</span>
    {:else if main?.id}
      <code class={["id", { warn: isChanged }]} data-testid="id">{main.id}</code>
    {:else}
      <span class="withheld muted"
        >{main ? t`No ID until the job’s errors are fixed` : t`No ID until it feeds an operator`}</span
      >
    {/if}
    {#if committer?.id && !mark?.isPending}
      <div class="row muted" title={committer.id}>
        {committer.role} <code class="clip small">{committer.id}</code>
      </div>
    {/if}
    <div class="row">
      <span class={["grow muted", { clip: node.uid }]} title={main?.uid}>
        {#if node.uid !== undefined}
          uid <code class="small">{node.uid}</code>
        {:else if main?.certainty === "exact"}
          {main.uid === null && !node.knownId ? t`no uid` : t`from a uid`}
        {/if}
      </span>
      <CertaintyTag certainty={main?.certainty} />
    </div>
  </div>
  {#if stateBytes !== undefined}
    <span
      class="mark state tag info"
      title={t`The state that the savepoint holds under this ID`}
      data-testid="state"
      >{size(stateBytes)}</span
    >
  {/if}
  {#if mark?.text}
    <span class="mark tag {mark.tone}" title={mark.detail} data-testid="mark">{mark.text}</span>
  {/if}
{/if}
<Ports {...data} />

<style>
  .chain {
    position: absolute;
    top: -21px;
    left: 2px;
    width: 170px;
    height: 18px;
    font-size: 11px;
    white-space: nowrap;
    pointer-events: none;
    contain: strict;
  }

  .mark {
    position: absolute;
    right: 8px;
    bottom: -12px;
    border: 1px solid;
    line-height: 15px;
  }

  .state {
    right: auto;
    left: 8px;
  }

  .pending {
    border-style: dashed;
  }

  .withheld {
    font-size: 12px;
    line-height: 17px;
    white-space: normal;
  }

  .small {
    font-size: 11px;
  }
</style>
