<!-- Applies each key at once. While the field has the focus, it shows the text as typed. -->
<script lang="ts">
  import { useEditor } from "../state/context.ts";
  import { attempt } from "../state/notices.svelte.ts";
  import Field from "./Field.svelte";

  interface Props {
    label: string;
    value: string | undefined;
    placeholder?: string;
    inputmode?: "numeric";
    isCode?: boolean;
    warning?: string;
    /** Gets undefined for an empty field. What it throws is shown below the field. */
    onedit: (value: string | undefined, gesture: string) => void;
  }

  const { label, value, placeholder, inputmode, isCode = false, warning, onedit }: Props = $props();

  const id = $props.id();
  const editor = useEditor();
  /** It lapses when anything else, such as undo, changes the value. */
  let draft = $state.raw<{ text: string; value: string | undefined; error?: string }>();
  const current = $derived(draft?.value === value ? draft : undefined);

  function type(text: string): void {
    const { error } = attempt(() => onedit(text || undefined, id));
    draft = { text, value, error };
  }

  function onblur(): void {
    if (!draft?.error) draft = undefined;
    editor.endGesture();
  }
</script>

<Field {id} {label} problem={current?.error ?? warning}>
  <input
    {id}
    {placeholder}
    {inputmode}
    class={{ code: isCode }}
    autocomplete="off"
    spellcheck="false"
    aria-invalid={current?.error !== undefined}
    bind:value={() => current?.text ?? value ?? "", type}
    {onblur}
  >
</Field>

<style>
  .code:not(:placeholder-shown) {
    font-family: var(--mono);
  }

  [aria-invalid="true"] {
    border-color: var(--warn);
  }
</style>
