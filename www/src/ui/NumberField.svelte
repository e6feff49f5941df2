<script lang="ts">
  import { t } from "../language/index.ts";
  import TextField from "./TextField.svelte";

  interface Props {
    label: string;
    value: number | undefined;
    placeholder?: string;
    onedit: (value: number | undefined, gesture: string) => void;
  }

  const { label, value, placeholder, onedit }: Props = $props();

  function parse(text = ""): number | undefined {
    // A Chinese keyboard types full-width digits.
    const digits = text.normalize("NFKC").trim();
    if (!/^\d{0,9}$/.test(digits)) throw new Error(t`Not applied: type a whole number.`);
    return digits ? Number(digits) : undefined;
  }
</script>

<TextField
  {label}
  {placeholder}
  inputmode="numeric"
  value={value?.toString()}
  onedit={(text, gesture) => onedit(parse(text), gesture)}
/>
