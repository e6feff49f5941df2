<script>
  import "@xyflow/svelte/dist/style.css";
  import { SvelteFlow } from "@xyflow/svelte";
  import { job } from "../job.js";
  import Ids from "./Ids.svelte";

  let nodes = $state.raw(
    job.nodes.map(({ id, kind }, row) => ({ id, data: { kind }, position: { x: 0, y: 90 * row } })),
  );
  let edges = $state.raw(
    job.edges.map(({ from, to, ...data }) => ({ id: from, source: from, target: to, data })),
  );
</script>

<SvelteFlow bind:nodes bind:edges width={900} height={700} fitView>
  <Ids />
</SvelteFlow>
