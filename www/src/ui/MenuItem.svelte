<script lang="ts">
  import { notices } from "../state/notices.svelte.ts";
  import type { LucideIcon } from "./icons.ts";

  interface Props {
    icon: LucideIcon;
    label: string;
    note?: string;
    run: () => unknown;
  }

  const { icon: Icon, label, note, run }: Props = $props();
</script>

<button type="button" class="item" onclick={() => notices.guard(run)}>
  <Icon size={15} color="var(--muted)" />
  <span class="clip grow">{label}</span>
  {#if note}
    <small class="muted">{note}</small>
  {/if}
</button>
