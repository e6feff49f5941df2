<!-- The editable graph. Svelte Flow only reports what the user does: the document decides what it shows. -->
<script lang="ts">
  import { type Connection, type SvelteFlowProps, useSvelteFlow } from "@xyflow/svelte";
  import type { JobEdge, Position } from "flink-opid";
  import Catalogue from "../build/Catalogue.svelte";
  import { connect, feed, moveNodes, updateEdge } from "../job/edits.ts";
  import { CARD, CELL, freeSpot, rectOf } from "../job/geometry.ts";
  import { labelOf, portsOf, type Template } from "../job/kinds.ts";
  import { t } from "../language/index.ts";
  import { add, fitsInEdge, tidy } from "../state/commands.ts";
  import { useProject } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { Workflow } from "../ui/icons.ts";
  import Board from "./Board.svelte";
  import { drag } from "./drag.svelte.ts";
  import { flowEdges, flowNodes } from "./elements.ts";
  import { markOf } from "./marks.ts";
  import OperatorCard from "./OperatorCard.svelte";
  import OperatorWire from "./OperatorWire.svelte";
  import Palette from "./Palette.svelte";
  import type { Box, Scene } from "./scene.ts";

  const project = useProject();
  const { editor } = project;
  const flow = useSvelteFlow();
  let area: HTMLElement;
  let isReconnecting = false;

  const nodes = $derived(flowNodes(editor.job, editor.selection));
  const edges = $derived(flowEdges(editor.report.job, editor.selection));

  const scene: Scene = $derived.by(() => {
    const { job, report, selection } = editor;
    const boxes = new Map<string, Box>();
    for (const node of job.nodes) {
      const { id } = node;
      const { x, y, width, height } = rectOf(node);
      const tone = selection.nodes.has(id) ? "accent" : markOf(project, id)?.tone;
      boxes.set(id, { id, x, y, width, height, tone, label: labelOf(node), isInChain: !!report.chainOf(id) });
    }
    const wires = job.edges.flatMap((edge) => {
      const [from, to] = [boxes.get(edge.from), boxes.get(edge.to)];
      const isChained = from?.isInChain && report.chainOf(edge.from) === report.chainOf(edge.to);
      return from && to ? { from, to, isChained } : [];
    });
    return { boxes: [...boxes.values()], wires };
  });

  function endsOf({ source, target, targetHandle }: Omit<Connection, "sourceHandle">): JobEdge {
    return { from: source, to: target, input: targetHandle === "2" ? 2 : undefined };
  }

  function toggled<T>(set: ReadonlySet<T>, changes: [T, boolean][]): Set<T> {
    const result = new Set(set);
    for (const [item, isIn] of changes) {
      if (isIn) result.add(item);
      else result.delete(item);
    }
    return result;
  }

  /** The id of the node or edge that an event happened on. */
  function idUnder({ target }: Event, part: "node" | "edge"): string | undefined {
    return (target as Element).closest?.<HTMLElement>(`.svelte-flow__${part}`)?.dataset.id;
  }

  const flowProps: SvelteFlowProps = {
    nodeTypes: { card: OperatorCard },
    edgeTypes: { wire: OperatorWire },
    connectionRadius: 36,
    isValidConnection: ({ source, target }) => source !== target,

    onnodeschange(changeset) {
      const changes = [...changeset];
      changeset.clear();
      const picks = changes.filter((change) => change.type === "select");
      const moves = changes.filter((change) => change.type === "position");
      if (picks.length > 0) {
        const { nodes, edges } = editor.selection;
        editor.select(
          toggled(
            nodes,
            picks.map(({ id, selected }) => [id, selected]),
          ),
          edges,
        );
      }
      if (moves.length > 0) {
        const positions = new Map(moves.flatMap(({ id, position }) => (position ? [[id, position]] : [])));
        editor.layOut((job) => moveNodes(job, positions), `move ${moves[0]?.id}`);
      }
    },
    onnodedragstop: () => queueMicrotask(() => editor.endGesture()),

    onedgeschange(changeset) {
      const picks = [...changeset].filter((change) => change.type === "select");
      changeset.clear();
      const { nodes, edges } = editor.selection;
      editor.select(
        nodes,
        toggled(
          edges,
          picks.map(({ id, selected }) => [Number(id), selected]),
        ),
      );
    },
    onpaneclick: () => editor.select([]),

    onbeforeconnect(connection) {
      editor.edit((job) => connect(job, endsOf(connection)));
      return false;
    },
    onreconnectstart: () => (isReconnecting = true),
    onreconnectend: () => (isReconnecting = false),
    onreconnect: ({ id }, connection) =>
      editor.edit((job) => updateEdge(job, Number(id), endsOf(connection))),

    // An edge that is let go anywhere on a card goes into its first free input.
    onconnectend(event, { isValid, fromHandle }) {
      const target = editor.report.node(idUnder(event, "node") ?? "");
      if (isValid || isReconnecting || fromHandle?.type !== "source" || !target) return;
      if (portsOf(target.kind).inputs === 0 || target.id === fromHandle.nodeId) return;
      editor.edit((job) => feed(job, fromHandle.nodeId, target));
    },
  };

  /** Where a card is when its middle is at this point of the window. */
  function cardAt(x: number, y: number): Position {
    const middle = flow.screenToFlowPosition({ x, y });
    return { x: Math.round(middle.x - CARD.width / 2), y: Math.round(middle.y - CARD.height / 2) };
  }

  function onchoose(template: Template): void {
    const { x, y, width, height } = area.getBoundingClientRect();
    const position = freeSpot(editor.job, cardAt(x + Math.min(width / 2, CELL.width), y + height / 2));
    const [[behind], [edge]] = [editor.selection.nodes, editor.selection.edges];
    screen.lookAt([add(project, template, { position, edge, behind })]);
  }

  function ondragover(event: DragEvent): void {
    if (!drag.template) return;
    event.preventDefault();
    const edge = fitsInEdge(drag.template) ? idUnder(event, "edge") : undefined;
    drag.edge = edge === undefined ? undefined : Number(edge);
  }

  function ondrop(event: DragEvent): void {
    ondragover(event);
    if (!drag.template) return;
    const position = cardAt(event.clientX, event.clientY);
    add(project, drag.template, { position, edge: drag.edge, behind: idUnder(event, "node") });
  }
</script>

<div class="view">
  {#if project.showsCatalogue}
    <Catalogue {onchoose} />
  {/if}
  <section aria-label={t`StreamGraph`} bind:this={area} {ondragover} {ondrop}>
    {#if !project.showsCatalogue}
      <Palette {onchoose} />
    {/if}
    <Board {scene} {nodes} {edges} {flowProps} onpick={(node) => editor.select([node])}>
      {#snippet tools()}
        <IconButton icon={Workflow} label={t`Tidy the layout`} onclick={() => tidy(editor)} />
      {/snippet}
    </Board>
    {#if editor.job.nodes.length === 0}
      <p class="start muted">{t`Drag a source here to begin, or paste a plan anywhere on the page.`}</p>
    {/if}
  </section>
</div>

<style>
  .view {
    position: absolute;
    inset: 0;
    display: flex;
  }

  section {
    position: relative;
    flex: 1;
  }

  .start {
    position: absolute;
    inset: 50% 24px auto;
    font-size: 15px;
    text-align: center;
    pointer-events: none;
  }
</style>
