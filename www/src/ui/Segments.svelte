<!-- A row of buttons, of which one is chosen. -->
<script lang="ts" generics="T extends string">
  interface Props {
    label: string;
    value: T;
    options: Record<T, { label: string; hint?: string }>;
  }

  let { label, value = $bindable(), options }: Props = $props();
</script>

<fieldset aria-label={label}>
  {#each Object.keys(options) as key}
    {const option = $derived(key as T)}
    <button
      type="button"
      title={options[option].hint}
      aria-pressed={option === value}
      onclick={() => (value = option)}
    >
      {options[option].label}
    </button>
  {/each}
</fieldset>

<style>
  fieldset {
    display: flex;
    padding: 2px;
    border-radius: 8px;
    background: var(--sunken);
  }

  button {
    flex: auto;
    justify-content: center;
    height: 26px;
    padding: 0 12px;
    color: var(--muted);
    font-weight: 500;
    white-space: nowrap;
  }

  button:hover {
    color: var(--text);
  }

  button[aria-pressed="true"] {
    background: var(--surface);
    box-shadow: 0 0 0 1px var(--line-strong);
    color: var(--text);
  }
</style>
