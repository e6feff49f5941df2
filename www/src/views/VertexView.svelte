<!-- The JobGraph, or with `hasSubtasks` the ExecutionGraph. The selection is the job's own nodes and edges. -->
<script lang="ts">
  import type { SvelteFlowProps } from "@xyflow/svelte";
  import type { Execution } from "flink-opid";
  import Board from "../canvas/Board.svelte";
  import type { Box, Scene } from "../canvas/scene.ts";
  import { useEditor } from "../state/context.ts";
  import ChannelWire from "./ChannelWire.svelte";
  import JobVertexCard from "./JobVertexCard.svelte";
  import JobWire from "./JobWire.svelte";
  import SubtaskCard from "./SubtaskCard.svelte";
  import { type VertexEdge, vertexGraph } from "./vertices.ts";

  const { execution, hasSubtasks }: { execution: Execution; hasSubtasks: boolean } = $props();

  const editor = useEditor();
  const { cards, wires } = $derived(
    vertexGraph(editor.report, execution.vertices, (vertex) =>
      hasSubtasks ? vertex.parallelism : vertex.operators.length,
    ),
  );
  const nodes = $derived(
    cards.map((card) => ({
      ...card,
      selected: card.data.vertex.nodes.some((node) => editor.selection.nodes.has(node)),
    })),
  );
  const edges = $derived(
    wires.map((wire) => ({ ...wire, selected: editor.selection.edges.has(wire.data?.jobEdge ?? -1) })),
  );

  const scene: Scene = $derived.by(() => {
    const boxes = nodes.map(
      ({ id, x, y, width, height, selected, data }): Box => ({
        ...{ id, x, y, width, height },
        label: data.vertex.name,
        tone: selected ? "accent" : undefined,
      }),
    );
    const box = (id: string): Box => boxes[Number(id)] as Box;
    return { boxes, wires: wires.map(({ source, target }) => ({ from: box(source), to: box(target) })) };
  });

  function selectHead(card: string): void {
    editor.select(execution.vertices[Number(card)]?.nodes.slice(0, 1) ?? []);
  }

  const flowProps: SvelteFlowProps = $derived({
    nodeTypes: { card: hasSubtasks ? SubtaskCard : JobVertexCard },
    edgeTypes: { wire: hasSubtasks ? ChannelWire : JobWire },
    nodesDraggable: false,
    nodesConnectable: false,
    nodesFocusable: false,
    edgesFocusable: false,
    onnodeschange: (changes) => changes.clear(),
    onedgeschange: (changes) => changes.clear(),
    onnodeclick({ node, event }) {
      if (!(event.target as Element).closest("button")) selectHead(node.id);
    },
    onedgeclick({ edge }) {
      const jobEdge = (edge as VertexEdge).data?.jobEdge;
      editor.select([], jobEdge === undefined ? [] : [jobEdge]);
    },
    onpaneclick: () => editor.select([]),
  });
</script>

<Board
  {scene}
  {nodes}
  {edges}
  {flowProps}
  boxIdOf={(node) => cards.find(({ data }) => data.vertex.nodes.includes(node))?.id}
  onpick={selectHead}
/>
