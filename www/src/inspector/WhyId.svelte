<!-- How one operator's ID is made. -->
<script lang="ts">
  import type { OperatorReason } from "flink-opid";
  import { useEditor } from "../state/context.ts";
  import NodeLinks from "../ui/NodeLinks.svelte";
  import Paged from "../ui/Paged.svelte";
  import { count } from "../words.ts";
  import Section from "./Section.svelte";

  const { reason, title }: { reason: OperatorReason; title: string } = $props();

  const editor = useEditor();
  const { basis, id, transformationId: counter } = $derived(reason);
  const uid = $derived(basis.kind === "uid" ? basis.uid : undefined);
</script>

<Section {title}>
  <dl>
    <div>
      <dt>Counter id</dt>
      <dd><code>{counter?.id ?? "not known"}</code></dd>
      <dd class="muted">{counter?.fromPlan === false ? "In a JVM’s first job. " : ""}Never hashed</dd>
    </div>
    <div>
      <dt>uid</dt>
      <dd class="clip" title={uid}>
        <code>{uid ?? (basis.kind === "generated" ? "none" : "not known")}</code>
      </dd>
      <dd class="muted">Yours to set</dd>
    </div>
    <div>
      <dt>Operator ID</dt>
      <dd class="clip" title={id}><code>{id ?? "withheld"}</code></dd>
      <dd class="muted">State is saved under it</dd>
    </div>
  </dl>
  {#if basis.kind === "uid"}
    <p>It is the Murmur3 hash of the uid <code>{basis.uid}</code>, so nothing else in the job moves it.</p>
  {:else if basis.kind === "known"}
    <p>It comes from the real job, and is taken to be the hash of a uid that is not known.</p>
  {:else if basis.kind === "withheld"}
    <p>An error in the job puts the ID in doubt.</p>
  {:else}
    <ol>
      <li>
        With no uid, it goes by its <strong>position {basis.position}</strong> in the traversal, and its
        <strong>{count(basis.chainedOutputs, "chained output")}</strong>.
      </li>
      <li>
        The position is written once, and again for each chained output:
        <code class="line" data-testid="bytes">{basis.bytes.replace(/.{8}(?=.)/g, "$& ")}</code>
      </li>
      <li>Murmur3 of those bytes: <code class="line" data-testid="hash">{basis.hash}</code></li>
      <Paged items={basis.inputs} size={8}>
        {#snippet children(inputs)}
          {#each inputs as { operator, id, result }}
            <li>
              The ID of <NodeLinks nodes={[editor.report.explanation.operators[operator]?.node ?? ""]} />
              <code class="line muted">{id}</code>
              is folded in, which gives <code class="line" data-testid="hash">{result}</code>
            </li>
          {/each}
        {/snippet}
      </Paged>
    </ol>
  {/if}
</Section>

<style>
  dl {
    display: grid;
    grid-template-columns: repeat(3, minmax(0, 1fr));
    gap: 4px;
  }

  dl > div {
    padding: 6px 8px;
    border-radius: 6px;
    background: var(--sunken);
  }

  dt,
  dd.muted {
    font-size: 11px;
    line-height: 1.3;
  }

  dt {
    font-weight: 600;
  }

  ol {
    padding-left: 18px;
    list-style: decimal;
  }

  li + li {
    margin-top: 6px;
  }

  .line {
    display: block;
  }
</style>
