<script lang="ts">
  import type { Snippet } from "svelte";
  import { t } from "../language/index.ts";
  import CopyButton from "./CopyButton.svelte";

  interface Props {
    label: string;
    id: string;
    isStale?: boolean;
    children?: Snippet;
  }

  const { label, id, isStale = false, children }: Props = $props();
</script>

<div>
  <div class="row label"><span class="muted">{label}</span> {@render children?.()}</div>
  <div class="row">
    <code class={["grow", { stale: isStale }]}>{id}</code>
    <CopyButton text={id} label={t`Copy: ${label}`} />
  </div>
</div>

<style>
  .label {
    margin-bottom: -3px;
    font-size: 12px;
  }

  code {
    font-size: 13px;
  }

  .stale {
    color: var(--muted);
    text-decoration: line-through;
  }
</style>
