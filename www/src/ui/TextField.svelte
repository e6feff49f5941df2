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
    /** Whether the text can have several lines. */
    isLong?: boolean;
    warning?: string;
    /** Gets undefined for an empty field. What it throws is shown below the field. */
    onedit: (value: string | undefined, gesture: string) => void;
  }

  const {
    label,
    value,
    placeholder,
    inputmode,
    isCode = false,
    isLong = false,
    warning,
    onedit,
  }: Props = $props();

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

  const shown = $derived(current?.text ?? value ?? "");
  const attributes = $derived({
    id,
    placeholder,
    inputmode,
    onblur,
    class: { code: isCode },
    autocomplete: "off" as const,
    spellcheck: false,
    "aria-invalid": current?.error !== undefined,
  });
</script>

<Field {id} {label} problem={current?.error ?? warning}>
  {#if isLong}
    <textarea {...attributes} bind:value={() => shown, type}></textarea>
  {:else}
    <input {...attributes} bind:value={() => shown, type}>
  {/if}
</Field>

<style>
  .code:not(:placeholder-shown) {
    font-family: var(--mono);
  }

  [aria-invalid="true"] {
    border-color: var(--warn);
  }
</style>
