<script lang="ts">
  import type { HTMLButtonAttributes } from "svelte/elements";
  import type { LucideIcon } from "./icons.ts";

  interface Props extends HTMLButtonAttributes {
    icon: LucideIcon;
    label: string;
    small?: boolean;
  }

  const { icon: Icon, label, small = false, ...rest }: Props = $props();
</script>

<button type="button" class={["button quiet", { small }]} title={label} aria-label={label} {...rest}>
  <Icon size={small ? 14 : 16} />
</button>
