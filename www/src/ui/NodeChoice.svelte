<!-- A link that turns into a list of the job's nodes. The list is built only then, as it can be thousands long. -->
<script lang="ts">
  import { labelOf } from "../job/kinds.ts";
  import { t } from "../language/index.ts";
  import { useEditor } from "../state/context.ts";

  interface Props {
    text: string;
    /** The whole of what `text` says in brief. */
    label?: string;
    /** The words for choosing no node, if that is a choice. */
    none?: string;
    except?: (node: string) => boolean;
    onchoose: (node: string | null) => void;
  }

  const { text, label = text, none, except = () => false, onchoose }: Props = $props();

  const editor = useEditor();
  let isOpen = $state(false);
  let choice = $state<string | null>();

  // A closed list changes its value with each arrow key, so the choice is made with a button.
  function onsubmit(event: Event): void {
    event.preventDefault();
    if (choice !== undefined) onchoose(choice);
    [isOpen, choice] = [false, undefined];
  }
</script>

{#if isOpen}
  <form class="row" {onsubmit}>
    <select aria-label={label} bind:value={choice} {@attach (select) => select.focus()}>
      <option value={undefined}>{t`Choose…`}</option>
      {#if none}
        <option value={null}>{none}</option>
      {/if}
      {#each editor.report.job.nodes.filter(({ id }) => !except(id)) as node}
        <option value={node.id}>{labelOf(node)}</option>
      {/each}
    </select>
    <button type="submit" class="button">{t`OK`}</button>
  </form>
{:else}
  <button type="button" class="link" aria-label={label} onclick={() => (isOpen = true)}>{text}</button>
{/if}

<style>
  select {
    min-width: 110px;
  }
</style>
