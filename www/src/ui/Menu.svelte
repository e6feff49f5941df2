<!-- A button with a list that drops down. The browser's popover closes it on Escape and on a click outside. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { label, button, children }: { label: string; button: Snippet; children: Snippet } = $props();

  const WIDTH = 290;
  const id = $props.id();
  let trigger: HTMLElement;
  let list: HTMLElement;
  let corner = $state.raw<{ left: number; top: number }>();

  function onbeforetoggle({ newState }: ToggleEvent): void {
    const { left, bottom } = trigger.getBoundingClientRect();
    corner =
      newState === "open" ? { left: Math.min(left, innerWidth - WIDTH - 8), top: bottom + 6 } : undefined;
  }

  function closeAfterChoice({ target }: Event): void {
    if ((target as Element).closest(".item")) list.hidePopover();
  }
</script>

<svelte:document onclick={closeAfterChoice} />

<button type="button" class="button quiet trigger" popovertarget={id} aria-label={label} bind:this={trigger}>
  {@render button()}
</button>
<div
  {id}
  popover="auto"
  class="floating list"
  style:width="{WIDTH}px"
  style:left="{corner?.left}px"
  style:top="{corner?.top}px"
  bind:this={list}
  {onbeforetoggle}
>
  {#if corner}
    {@render children()}
  {/if}
</div>

<style>
  .trigger {
    flex: 0 1 auto;
  }

  .list {
    max-height: calc(100dvh - 70px);
    margin: 0;
    padding: 5px;
    color: inherit;
  }

  .list :global(.item) {
    display: flex;
    flex: 1;
    gap: 9px;
    width: 100%;
    min-width: 0;
    padding: 6px 8px;
  }

  .list :global(.item:hover) {
    background: var(--sunken);
  }

  .list :global(h2) {
    margin-top: 5px;
    padding: 9px 8px 3px;
    border-top: 1px solid var(--line);
    color: var(--muted);
    font-size: 11px;
    font-weight: 500;
  }
</style>
