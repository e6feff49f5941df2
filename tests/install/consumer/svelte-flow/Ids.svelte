<script>
  import { Panel, useSvelteFlow } from "@xyflow/svelte";
  import { analyzeSvelteFlow } from "flink-opid";

  const flow = useSvelteFlow();
  let ids = $state([]);

  function analyse() {
    const graph = flow.toObject();
    const { nodes } = analyzeSvelteFlow(graph, { node: ({ data }) => data, edge: ({ data }) => data });
    ids = graph.nodes.map(({ id }) => nodes[id][0].id);
  }
</script>

<Panel>
  <button type="button" onclick={analyse}>Analyse</button>
  <output>{ids.join(" ")}</output>
</Panel>
