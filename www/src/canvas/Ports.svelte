<script lang="ts">
  import { Handle, Position } from "@xyflow/svelte";
  import { portOffset } from "../job/geometry.ts";
  import { t } from "../language/index.ts";
  import { PORT_SIZE, type Ports, portNumbers } from "./elements.ts";

  const { inputs, outputs }: Ports = $props();

  const style = (port: number, count: number): string =>
    `top: ${portOffset(port, count)}px; width: ${PORT_SIZE}px; height: ${PORT_SIZE}px`;
</script>

{#each portNumbers(inputs) as port (port)}
  <Handle
    type="target"
    id={String(port)}
    position={Position.Left}
    style={style(port, inputs)}
    aria-label={t`Input ${port}`}
  />
{/each}
{#if outputs > 0}
  <Handle type="source" id="1" position={Position.Right} style={style(1, 1)} aria-label={t`Output`} />
{/if}
