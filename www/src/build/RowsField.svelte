<!-- A setting that is a list of named things: computed columns, or declared fields. -->
<script lang="ts" generics="T extends { name: string }">
  import type { Snippet } from "svelte";
  import { freshName } from "../job/edits.ts";
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";
  import IconButton from "../ui/IconButton.svelte";
  import { X } from "../ui/icons.ts";

  interface Props {
    label: string;
    rows: T[];
    /** What a new row is, but for its name. */
    blank: T;
    onedit: (rows: T[], gesture?: string) => void;
    /** The rest of a row, with the way to change it. */
    children: Snippet<[T, (changes: Partial<T>) => void]>;
  }

  const { label, rows, blank, onedit, children }: Props = $props();

  const id = $props.id();
  const editor = useEditor();

  function add(): void {
    onedit([
      ...rows,
      { ...blank, name: freshName("field", new Set(rows.map(({ name }) => name))).replace("-", "_") },
    ]);
  }
</script>

<fieldset class="stack" onfocusout={() => editor.endGesture()}>
  <legend>{label}</legend>
  {#each rows as row, index}
    {const update = (changes: Partial<T>): void => onedit(rows.with(index, { ...row, ...changes }), id)}
    <div class="line">
      <input
        aria-label={t`Name of row ${index + 1}`}
        spellcheck="false"
        bind:value={() => row.name, (name) => update({ name } as Partial<T>)}
      >
      {@render children(row, update)}
      <IconButton
        small
        icon={X}
        label={t`Remove ${row.name}`}
        onclick={() => onedit(rows.toSpliced(index, 1))}
      />
    </div>
  {/each}
  <div><button type="button" class="link" onclick={add}>{t`Add a row`}</button></div>
</fieldset>

<style>
  fieldset {
    gap: 4px;
  }

  .line {
    display: grid;
    grid-template-columns: 88px minmax(0, 1fr) auto;
    gap: 4px;
    align-items: start;
    font: 12px / 20px var(--mono);
  }
</style>
