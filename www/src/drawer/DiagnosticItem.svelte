<script lang="ts">
  import { applyFix, type Diagnostic } from "flink-opid";
  import type { Snippet } from "svelte";
  import { edgeId } from "../job/report.ts";
  import { t, translate } from "../language/index.ts";
  import { fromLibrary } from "../language/library.svelte.ts";
  import { useEditor } from "../state/context.ts";
  import { screen } from "../state/screen.svelte.ts";
  import NodeLinks from "../ui/NodeLinks.svelte";
  import Prose from "../ui/Prose.svelte";
  import { sentence } from "../words.ts";

  interface Props {
    diagnostic: Diagnostic;
    /** A brief item stands beside the node that it is about. */
    isBrief?: boolean;
    /** Buttons for fixes that take a choice. */
    children?: Snippet;
  }

  const { diagnostic, isBrief = false, children }: Props = $props();

  const TONES = { error: "bad", warning: "warn", note: "info" };

  const editor = useEditor();

  function fix(): void {
    const { diagnostics } = editor.report.analysis;
    const index = diagnostics.findIndex((other) => JSON.stringify(other) === JSON.stringify(diagnostic));
    editor.edit((job) => applyFix(job, index));
  }

  function showEdges(): void {
    const edges = [...editor.job.edges.entries()].filter(([index, edge]) =>
      diagnostic.edges.includes(edgeId(edge, index)),
    );
    screen.reveal(
      editor,
      edges.flatMap(([, { from, to }]) => [from, to]),
      edges.map(([index]) => index),
    );
  }
</script>

{#if isBrief}
  <p class="callout {TONES[diagnostic.severity]}"><Prose text={sentence(diagnostic.message)} /></p>
{:else}
  <li class="entry">
    <span class="tag {TONES[diagnostic.severity]}">{translate(diagnostic.severity)}</span>
    <div class="grow">
      <p><Prose text={sentence(diagnostic.message)} /></p>
      <p class="muted"><Prose text={fromLibrary(diagnostic.fix.description)} /></p>
      <div class="row wrap">
        <NodeLinks nodes={diagnostic.nodes} />
        {#if diagnostic.edges.length > 0}
          <button type="button" class="tag info" onclick={showEdges}>{t`Select the edge`}</button>
        {/if}
        <span class="grow"></span>
        {@render children?.()}
      </div>
    </div>
    {#if diagnostic.fix.automatic}
      <button type="button" class="button small" onclick={fix}>{t`Fix`}</button>
    {/if}
  </li>
{/if}
