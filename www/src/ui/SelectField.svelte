<script lang="ts" generics="T">
  import Field from "./Field.svelte";

  interface Props {
    label: string;
    value: T;
    options: [value: T, label: string][];
    onedit: (value: T) => void;
  }

  const { label, value, options, onedit }: Props = $props();

  const id = $props.id();

  function choose(index: number): void {
    const option = options[index];
    if (option) onedit(option[0]);
  }
</script>

<Field {id} {label}>
  <select {id} bind:value={() => options.findIndex(([option]) => option === value), choose}>
    {#each options as [, text], index}
      <option value={index}>{text}</option>
    {/each}
  </select>
</Field>
