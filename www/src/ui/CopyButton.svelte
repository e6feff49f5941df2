<script lang="ts">
  import { t } from "../language/index.ts";
  import { copy } from "../state/outgoing.ts";
  import IconButton from "./IconButton.svelte";
  import { Check, Copy } from "./icons.ts";

  const { text, label }: { text: string; label: string } = $props();

  let isCopied = $state(false);

  async function onclick(): Promise<void> {
    isCopied = await copy(text);
    setTimeout(() => (isCopied = false), 1500);
  }
</script>

<IconButton small icon={isCopied ? Check : Copy} label={isCopied ? t`Copied` : label} {onclick} />
